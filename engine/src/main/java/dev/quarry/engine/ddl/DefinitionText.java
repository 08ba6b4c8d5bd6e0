package dev.quarry.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.SchemaName;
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

  public static String of(Database database, boolean ifNotExists) {
    Collation collation = database.collation();
    return "CREATE DATABASE "
        + (ifNotExists ? "/*!32312 IF NOT EXISTS*/ " : "")
        + name(database.name())
        + " /*!40100 DEFAULT CHARACTER SET "
        + collation.characterSet().sqlName()
        + (isSpelledOut(collation) ? " COLLATE " + collation.sqlName() : "")
        + " */ /*!80016 DEFAULT ENCRYPTION='N' */";
  }

  /**
   * SHOW CREATE TABLE.
   *
   * @param lastId the highest AUTO_INCREMENT value so far
   */
  public static String of(Table table, long lastId, ZoneId zone) {
    StringJoiner text =
        new StringJoiner(
            ",\n  ",
            (table.isTemporary() ? "CREATE TEMPORARY TABLE " : "CREATE TABLE ")
                + name(table.name())
                + " (\n  ",
            "\n)");
    table.columns().stream()
        .filter(column -> !column.isHidden())
        .forEach(column -> text.add(column(column, table.collation(), zone)));
    table.namedIndexes().forEach(index -> text.add(index(index)));
    table.foreignKeys().forEach(key -> text.add(key.sql(table.database())));
    for (Check check : table.checks()) {
      text.add(
          "CONSTRAINT "
              + name(check.name())
              + " CHECK ("
              + check.sql()
              + ")"
              + (check.enforced() ? "" : " /*!80016 NOT ENFORCED */"));
    }
    StringBuilder options = new StringBuilder(" ENGINE=InnoDB");
    if (lastId != 0 && table.autoIncrementColumn() != null) {
      options
          .append(" AUTO_INCREMENT=")
          .append(Long.toUnsignedString(lastId == -1 ? lastId : lastId + 1));
    }
    Collation collation = table.collation();
    options.append(" DEFAULT CHARSET=").append(collation.characterSet().sqlName());
    if (isSpelledOut(collation)) {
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

  /** MySQL spells out utf8mb4's default too, since older versions had another. */
  private static boolean isSpelledOut(Collation collation) {
    return !isDefault(collation) || collation == Collation.UTF8MB4_0900_AI_CI;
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
    if (column.generation() != null) {
      text.append(" GENERATED ALWAYS AS (")
          .append(column.generation().sql())
          .append(column.isVirtual() ? ") VIRTUAL" : ") STORED");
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
    } else if (column.nullable() && type.kind() != TypeKind.TEXT && column.generation() == null) {
      text.append(" DEFAULT NULL");
    }
    if (column.updatesToNow()) {
      text.append(" ON UPDATE ").append(currentTimestamp(type));
    }
    if (!column.isVisible()) {
      text.append(" /*!80023 INVISIBLE */");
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

  /** CURRENT_TIMESTAMP, with the fraction digits of a type. */
  public static String currentTimestamp(SqlType type) {
    return type.scale() == 0 ? "CURRENT_TIMESTAMP" : "CURRENT_TIMESTAMP(" + type.scale() + ")";
  }

  private static String index(Index index) {
    String head =
        index.kind() == Index.Kind.PRIMARY
            ? "PRIMARY KEY"
            : (index.isUnique() ? "UNIQUE KEY " : "KEY ") + name(index.name());
    return index.parts().stream()
            .map(DefinitionText::part)
            .collect(Collectors.joining(",", head + " (", ")"))
        + (index.comment().isEmpty() ? "" : " COMMENT " + ValueText.quoted(index.comment()))
        + (index.visible() ? "" : " /*!80000 INVISIBLE */");
  }

  private static String part(IndexPart part) {
    Column column = part.column();
    return (column.isHidden()
            ? "(" + ExpressionRules.expressionOf(column) + ")"
            : name(column.name()))
        + (part.isPrefix() ? "(" + part.prefixLength() + ")" : "")
        + (part.descending() ? " DESC" : "");
  }

  private static String name(String name) {
    return SchemaName.quote(name);
  }
}
