package dev.quarry.engine.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.quarry.catalog.schema.Column;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A small result that the engine writes out row by row. */
public final class TextRows {
  private static final int TEXT_LENGTH = 2048;

  private final List<Column> columns;
  private final boolean[] wanted;
  private final ColumnChunk rows;

  /** The columns that are not wanted stay NULL. */
  TextRows(List<Column> columns, Collection<Column> wantedColumns) {
    this.columns = columns;
    wanted = new boolean[columns.size()];
    wantedColumns.forEach(column -> wanted[column.id() - 1] = true);
    rows = new ColumnChunk(columns.stream().map(Column::type).toList());
  }

  /** Takes names separated by commas. One that ends in {@code #} is that of an integer column. */
  public TextRows(String names) {
    this(columns(names), columns(names));
  }

  /** Its name may hold any character. */
  public static TextRows ofOneColumn(String name) {
    List<Column> columns = List.of(Column.of(1, name, SqlType.varchar(TEXT_LENGTH), true));
    return new TextRows(columns, columns);
  }

  private static List<Column> columns(String names) {
    List<Column> columns = new ArrayList<>();
    for (String name : Splitter.on(',').trimResults().split(names)) {
      SqlType type = name.endsWith("#") ? SqlType.BIGINT : SqlType.varchar(TEXT_LENGTH);
      columns.add(
          Column.of(columns.size() + 1, CharMatcher.is('#').trimTrailingFrom(name), type, true));
    }
    return columns;
  }

  /**
   * Adds a row of numbers, instants, bytes, or anything else as its text. A costly value is given
   * as a {@link Supplier}, which is asked only if its column is wanted.
   */
  public TextRows add(@Nullable Object... values) {
    for (int i = 0; i < columns.size(); i++) {
      Object value =
          !wanted[i] ? null : values[i] instanceof Supplier<?> lazy ? lazy.get() : values[i];
      rows.column(i).appendBoxed(value == null ? null : boxed(value, columns.get(i).type()));
    }
    rows.setSize(rows.size() + 1);
    return this;
  }

  /** As {@link #add}, where each list among the values stands for its elements. */
  void addSpread(@Nullable Object... values) {
    add(
        Arrays.stream(values)
            .flatMap(
                value -> value instanceof List<?> several ? several.stream() : Stream.of(value))
            .toArray());
  }

  private static Object boxed(Object value, SqlType type) {
    if (value instanceof Number number) {
      return number.longValue();
    } else if (value instanceof Instant moment) {
      return DateTimes.of(LocalDateTime.ofInstant(moment, ZoneOffset.UTC));
    }
    byte[] text = value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8);
    if (type.kind() == TypeKind.SET) {
      return Splitter.on(',')
          .omitEmptyStrings()
          .splitToStream(value.toString())
          .mapToLong(
              name ->
                  1L
                      << Iterables.indexOf(
                          type.members().names(),
                          member -> Arrays.equals(member, name.getBytes(UTF_8))))
          .sum();
    } else if (type.kind() == TypeKind.ENUM) {
      return 1L + Iterables.indexOf(type.members().names(), member -> Arrays.equals(member, text));
    }
    return new Recoder()
        .convert(Slice.of(text), CharacterSet.UTF8MB4, type.collation().characterSet())
        .toBytes();
  }

  public List<ResultColumn> resultColumns() {
    return columns.stream()
        .map(column -> ResultColumn.computed(column.name(), column.type(), true))
        .toList();
  }

  public Chunk rows() {
    return rows;
  }
}
