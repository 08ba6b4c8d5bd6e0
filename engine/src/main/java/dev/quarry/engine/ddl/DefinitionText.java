package dev.quarry.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.Constant;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TimeZones;
import java.time.ZoneId;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints definitions as SHOW CREATE does. */
public final class DefinitionText {
  private DefinitionText() {}

  public static String of(Table table, Catalog catalog, ZoneId zone) {
    StringJoiner text =
        new StringJoiner(",\n  ", "CREATE TABLE " + name(table.name()) + " (\n  ", "\n)");
    table.columns().forEach(column -> text.add(column(column, table.collation(), zone)));
    (table.hasRowId() ? table.secondaryIndexes() : table.indexes())
        .forEach(index -> text.add(index(index)));
    StringBuilder options = new StringBuilder(" ENGINE=InnoDB");
    long lastId =
        table.autoIncrementColumn() == null ? 0 : catalog.state(table).autoIncrement().last();
    if (lastId != 0) {
      options
          .append(" AUTO_INCREMENT=")
          .append(Long.toUnsignedString(lastId == -1 ? lastId : lastId + 1));
    }
    Collation collation = table.collation();
    options.append(" DEFAULT CHARSET=").append(collation.characterSet().sqlName());
    // MySQL spells out utf8mb4's default too, since older versions had another.
    if (!isDefault(collation) || collation == Collation.UTF8MB4_0900_AI_CI) {
      options.append(" COLLATE=").append(collation.sqlName());
    }
    if (!table.comment().isEmpty()) {
      options.append(" COMMENT=").append(ValueText.quoted(table.comment()));
    }
    return text.toString() + options;
  }

  /** Unlike MySQL, shows the query as it was written. */
  public static String of(View view) {
    String columns =
        view.columnNames().stream().map(DefinitionText::name).collect(Collectors.joining(","));
    return "CREATE VIEW " + name(view.name()) + " (" + columns + ") AS " + view.query();
  }

  private static boolean isDefault(Collation collation) {
    return collation == collation.characterSet().defaultCollation();
  }

  private static String column(Column column, Collation tableCollation, ZoneId zone) {
    SqlType type = column.type();
    StringBuilder text = new StringBuilder(name(column.name())).append(' ').append(type);
    Collation collation = type.collation();
    if (collation != Collation.BINARY && (collation != tableCollation || !isDefault(collation))) {
      if (collation != tableCollation) {
        text.append(" CHARACTER SET ").append(collation.characterSet().sqlName());
      }
      text.append(" COLLATE ").append(collation.sqlName());
    }
    if (!column.nullable()) {
      text.append(" NOT NULL");
    } else if (type.kind() == TypeKind.TIMESTAMP) {
      text.append(" NULL");
    }
    if (column.autoIncrement()) {
      text.append(" AUTO_INCREMENT");
    } else if (column.defaultSql() != null) {
      text.append(" DEFAULT ").append(defaultOf(column, zone));
    } else if (column.nullable() && type.kind() != TypeKind.TEXT) {
      text.append(" DEFAULT NULL");
    }
    if (!column.comment().isEmpty()) {
      text.append(" COMMENT ").append(ValueText.quoted(column.comment()));
    }
    return text.toString();
  }

  /**
   * A column's default as SQL. That of a TIMESTAMP is kept in UTC, and shown in the session's zone.
   */
  public static @Nullable String defaultOf(Column column, ZoneId zone) {
    String sql = column.defaultSql();
    if (sql == null || column.type().kind() != TypeKind.TIMESTAMP || !sql.endsWith("+00:00'")) {
      return sql;
    }
    long utc = requireNonNull(TemporalParser.dateTime(Slice.of(sql.replace("'", "")))).value();
    return new Constant(TimeZones.toLocal(utc, zone), column.type()).toString();
  }

  private static String index(Index index) {
    String head =
        index.isClustered()
            ? "PRIMARY KEY"
            : (index.isUnique() ? "UNIQUE KEY " : "KEY ") + name(index.name());
    return index.parts().stream()
        .map(part -> name(part.column().name()) + (part.descending() ? " DESC" : ""))
        .collect(Collectors.joining(",", head + " (", ")"));
  }

  private static String name(String name) {
    return '`' + name.replace("`", "``") + '`';
  }
}
