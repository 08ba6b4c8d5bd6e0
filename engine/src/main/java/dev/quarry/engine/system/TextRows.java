package dev.quarry.engine.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.quarry.catalog.schema.Column;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small result that the engine writes out row by row, of strings and integers. */
public final class TextRows {
  private static final int TEXT_LENGTH = 2048;

  private final List<Column> columns;
  private final ColumnChunk rows;

  TextRows(List<Column> columns) {
    this.columns = columns;
    rows = new ColumnChunk(columns.stream().map(Column::type).toList());
  }

  /** Takes names separated by commas. One that ends in {@code #} is that of an integer column. */
  public TextRows(String names) {
    this(columns(names));
  }

  static List<Column> columns(String names) {
    List<Column> columns = new ArrayList<>();
    for (String name : Splitter.on(',').trimResults().split(names)) {
      SqlType type = name.endsWith("#") ? SqlType.BIGINT : SqlType.varchar(TEXT_LENGTH);
      columns.add(
          Column.of(columns.size() + 1, CharMatcher.is('#').trimTrailingFrom(name), type, true));
    }
    return columns;
  }

  public TextRows add(@Nullable Object... values) {
    for (int i = 0; i < columns.size(); i++) {
      Object value = values[i];
      rows.column(i)
          .appendBoxed(
              value instanceof Number number
                  ? (Object) number.longValue()
                  : value == null ? null : value.toString().getBytes(UTF_8));
    }
    rows.setSize(rows.size() + 1);
    return this;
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
