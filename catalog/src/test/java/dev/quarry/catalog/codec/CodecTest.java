package dev.quarry.catalog.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Bytes;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class CodecTest {
  private static final List<SqlType> TYPES =
      List.of(
          SqlType.BIGINT,
          SqlType.UNSIGNED_BIGINT,
          SqlType.decimal(60, 3),
          SqlType.DOUBLE,
          SqlType.varchar(10),
          SqlType.varbinary(10),
          SqlType.string(TypeKind.VARCHAR, 10, Collation.UTF8MB4_GENERAL_CI));

  private static Object randomValue(SqlType type, Random random) {
    if (random.nextInt(10) == 0) {
      return null;
    }
    return switch (type.representation()) {
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DECIMAL -> {
        BigInteger magnitude =
            new BigInteger(random.nextInt(random.nextBoolean() ? 70 : 190), random);
        yield new BigDecimal(random.nextBoolean() ? magnitude : magnitude.not(), type.scale());
      }
      case DOUBLE -> Math.scalb(random.nextInt(5) - 2.0, random.nextInt(2000) - 1000);
      case BYTES -> {
        boolean binary = type.collation() == Collation.BINARY;
        String alphabet = binary ? "\0\1a\u00ff" : "aAb \t\u00e4";
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(4), 0, alphabet.length())
            .forEach(i -> text.append(alphabet.charAt(i)));
        yield text.toString().getBytes(binary ? StandardCharsets.ISO_8859_1 : UTF_8);
      }
    };
  }

  private static int compare(SqlType type, Object left, Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    if (left instanceof byte[] a && right instanceof byte[] b) {
      return type.collation().collator().compare(a, 0, a.length, b, 0, b.length);
    }
    if (left instanceof Long a && right instanceof Long b) {
      return type.unsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    }
    return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
  }

  private static Vector[] randomRows(List<Column> columns, int count, Random random) {
    Vector[] rows = emptyVectors(columns);
    for (int i = 0; i < rows.length; i++) {
      for (int row = 0; row < count; row++) {
        rows[i].appendBoxed(randomValue(columns.get(i).type(), random));
      }
    }
    return rows;
  }

  private static Vector[] emptyVectors(List<Column> columns) {
    return columns.stream().map(column -> Vector.of(column.type())).toArray(Vector[]::new);
  }

  private static List<Column> randomColumns(int count, int typeCount, Random random) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> Column.of(2 * i, "c" + i, TYPES.get(random.nextInt(typeCount)), true))
        .toList();
  }

  private static Index index(int id, Index.Kind kind, List<Column> columns, Random random) {
    List<IndexPart> parts =
        columns.stream().map(column -> new IndexPart(column, random.nextBoolean())).toList();
    return new Index(id, "i" + id, kind, parts, "", 0);
  }

  private static Table table(List<Column> columns, Index... indexes) {
    return new Table("d", "t", columns, List.of(indexes), Collation.BINARY, "");
  }

  private static Bytes bytes(ByteBuilder source) {
    Bytes bytes = new Bytes();
    bytes.set(source.data(), 0, source.length());
    return bytes;
  }

  @Property(tries = 5000)
  void keysSortAsTheirValues(@ForAll long seed) {
    Random random = new Random(seed);
    List<Column> columns = randomColumns(2, TYPES.size(), random);
    Index index = index(1, Index.Kind.PRIMARY, columns, random);
    Vector[] rows = randomRows(columns, 2, random);
    int expected = 0;
    for (int i = 0; i < rows.length && expected == 0; i++) {
      expected = compare(columns.get(i).type(), rows[i].boxed(0), rows[i].boxed(1));
      expected = index.parts().get(i).descending() ? -expected : expected;
    }
    IndexEncoder encoder = new IndexEncoder(table(columns, index), index);
    ByteBuilder first = new ByteBuilder();
    ByteBuilder second = new ByteBuilder();
    encoder.encodeParts(rows, 0, first);
    encoder.encodeParts(rows, 1, second);
    assertThat(Integer.signum(bytes(first).compareTo(bytes(second))))
        .isEqualTo(Integer.signum(expected));
  }

  @Property
  void rowsAndEntriesGiveTheirColumnsBack(@ForAll long seed) {
    Random random = new Random(seed);
    List<Column> columns =
        randomColumns(4 + random.nextInt(60), random.nextBoolean() ? 2 : TYPES.size(), random);
    Index primary = index(1, Index.Kind.PRIMARY, columns.subList(0, 2), random);
    Index.Kind kind = random.nextBoolean() ? Index.Kind.UNIQUE : Index.Kind.PLAIN;
    Index secondary = index(2, kind, columns.subList(1, 4), random);
    Table table = table(columns, primary, secondary);
    Vector[] row = randomRows(columns, 1, random);
    ByteBuilder rowKey = new ByteBuilder();
    ByteBuilder key = new ByteBuilder();
    ByteBuilder value = new ByteBuilder();

    new RowEncoder(table).encode(row, 0, value);
    Vector[] decoded = emptyVectors(columns);
    new RowDecoder(columns).decode(bytes(value), decoded);
    assertSameValues(table, columns, decoded, row);

    new IndexEncoder(table, primary).encodeParts(row, 0, rowKey);
    new IndexEncoder(table, secondary).encodeEntry(row, 0, rowKey, key, value);
    List<Column> chosen = new ArrayList<>(columns.subList(0, 4));
    Collections.shuffle(chosen, random);
    chosen = chosen.subList(0, random.nextInt(5));
    IndexDecoder decoder = new IndexDecoder(table, secondary, chosen);
    decoded = emptyVectors(chosen);
    decoder.decode(bytes(key), bytes(value), decoded);
    assertSameValues(table, chosen, decoded, row);
    ByteBuilder located = new ByteBuilder();
    decoder.rowKey(bytes(key), bytes(value), located);
    assertThat(located.toBytes()).isEqualTo(rowKey.toBytes());
  }

  private static void assertSameValues(
      Table table, List<Column> chosen, Vector[] decoded, Vector[] row) {
    for (int i = 0; i < chosen.size(); i++) {
      assertThat(decoded[i].boxed(0)).isEqualTo(row[table.position(chosen.get(i))].boxed(0));
    }
  }

  @Test
  void aLongRowKeepsItsColumnsAndLacksLaterOnes() {
    BytesVector text = new BytesVector();
    text.append("x".repeat(100_000));
    LongVector number = new LongVector();
    number.append(-7);
    ByteBuilder row = new ByteBuilder();
    new RowEncoder(new int[] {0, 1}).encode(new Vector[] {text, number}, 0, row);
    Vector[] decoded = {new LongVector(), new LongVector()};
    new RowDecoder(new int[] {1, 2}).decode(bytes(row), decoded);
    assertThat(decoded).extracting(vector -> vector.boxed(0)).containsExactly(-7L, null);
  }
}
