package dev.quarry.operators.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.SortKey;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.ColumnChunk;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
  private static final List<SqlType> TYPES =
      List.of(
          SqlType.BIGINT,
          SqlType.UNSIGNED_BIGINT,
          SqlType.DOUBLE,
          SqlType.decimal(30, 2),
          SqlType.varchar(500),
          SqlType.varbinary(500),
          SqlType.string(TypeKind.VARCHAR, 500, Collation.UTF8MB4_GENERAL_CI));

  private static final List<String> PIECES =
      List.of("a", "A", "b", " ", "\t", "\0", "é", "ß", "ss", "long ".repeat(30));

  @ParameterizedTest
  @ValueSource(ints = {300, 3000})
  void sortsByWordsAsComparingDoes(int size) {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<ColumnRef> columns =
          IntStream.rangeClosed(0, random.nextInt(3))
              .mapToObj(id -> new ColumnRef(id, "c", TYPES.get(random.nextInt(TYPES.size())), true))
              .toList();
      KeyOrder order =
          new KeyOrder(
              columns.stream().map(column -> new SortKey(column, random.nextBoolean())).toList(),
              columns);
      ColumnChunk rows = new ColumnChunk(order.types);
      rows.setSize(size);
      for (ColumnRef column : columns) {
        List<Object> values =
            Stream.generate(() -> value(column.type(), random))
                .limit(random.nextBoolean() ? 5 : size)
                .toList();
        for (int row = 0; row < size; row++) {
          rows.column(column.id())
              .appendBoxed(
                  random.nextInt(10) == 0 ? null : values.get(random.nextInt(values.size())));
        }
      }
      int[] expected =
          IntStream.range(0, size)
              .boxed()
              .sorted((a, b) -> order.compare(0, rows, a, rows, b))
              .mapToInt(row -> row)
              .toArray();
      assertThat(RowSorter.sort(order, rows)).as("seed %d", seed).isEqualTo(expected);
      int from = random.nextInt(size - 10);
      int[] partly = RowSorter.sort(order, rows, new Wanted(from, from + 10));
      assertThat(Arrays.copyOfRange(partly, from, from + 10))
          .as("seed %d", seed)
          .isEqualTo(Arrays.copyOfRange(expected, from, from + 10));
      assertThat(Arrays.stream(partly, 0, from).sorted().toArray())
          .isEqualTo(Arrays.stream(expected, 0, from).sorted().toArray());
    }
  }

  private static Object value(SqlType type, Random random) {
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    return switch (type.representation()) {
      case LONG -> Long.valueOf(number);
      case DOUBLE -> Double.valueOf(number * (random.nextBoolean() ? 0.001 : -0.001));
      case DECIMAL -> BigDecimal.valueOf(number, random.nextInt(50) == 0 ? 0 : 2);
      case BYTES ->
          random
              .ints(random.nextInt(6), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining())
              .getBytes(UTF_8);
    };
  }
}
