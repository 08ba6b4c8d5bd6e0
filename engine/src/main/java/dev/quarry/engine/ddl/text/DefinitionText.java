package dev.quarry.engine.ddl.text;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.StorageOption;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.Constant;
import dev.quarry.parser.token.Keywords;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.TimeZones;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints definitions as SHOW CREATE does for one session. */
public final class DefinitionText {
  /** A string, or a name in backticks. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|`((?:[^`]++|``)*+)`");

  private static final Pattern BARE_NAME = Pattern.compile("(?!\\d)[\\w$\\P{ASCII}]+");

  private final Set<SqlMode> modes;
  private final boolean quotesAllNames;
  private final ZoneId zone;

  /**
   * @param quotesAllNames {@code sql_quote_show_create}
   */
  public DefinitionText(Set<SqlMode> modes, boolean quotesAllNames, ZoneId zone) {
    this.modes = modes;
    this.quotesAllNames = quotesAllNames;
    this.zone = zone;
  }

  public String of(Database database, boolean ifNotExists) {
    Collation collation = database.collation();
    return requoted(
        "CREATE DATABASE "
            + (ifNotExists ? "/*!32312 IF NOT EXISTS*/ " : "")
            + name(database.name())
            + " /*!40100 DEFAULT CHARACTER SET "
            + collation.characterSet().sqlName()
            + (isSpelledOut(collation) ? " COLLATE " + collation.sqlName() : "")
            + " */ /*!80016 DEFAULT ENCRYPTION='N' */");
  }

  /**
   * SHOW CREATE TABLE.
   *
   * @param lastId the highest AUTO_INCREMENT value so far
   */
  public String of(Table table, long lastId) {
    StringJoiner text =
        new StringJoiner(
            ",\n  ",
            (table.isTemporary() ? "CREATE TEMPORARY TABLE " : "CREATE TABLE ")
                + name(table.name())
                + " (\n  ",
            "\n)"
                + (isPortable() ? "" : options(table, lastId))
                + PartitionText.of(table, !isPortable()));
    table.columns().stream()
        .filter(column -> !column.isHidden())
        .forEach(column -> text.add(column(column, table)));
    table.namedIndexes().forEach(index -> text.add(index(index, table)));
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
    return requoted(text.toString());
  }

  /** Under the mode ANSI, most of what only MySQL understands is left out. */
  private boolean isPortable() {
    return modes.contains(SqlMode.ANSI);
  }

  private static String options(Table table, long lastId) {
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
    table
        .storageOptions()
        .forEach(
            (option, value) -> {
              if (option != StorageOption.CONNECTION) {
                options
                    .append(' ')
                    .append(option)
                    .append('=')
                    .append(option == StorageOption.COMPRESSION ? ValueText.quoted(value) : value);
              }
            });
    String connection = table.storageOptions().getOrDefault(StorageOption.CONNECTION, "");
    return options
        + textOption(" COMMENT=", table.comment())
        + textOption(" CONNECTION=", connection);
  }

  private static String textOption(String head, String value) {
    return value.isEmpty() ? "" : head + ValueText.quoted(value);
  }

  public String of(View view, @Nullable String currentDatabase) {
    View.Declaration declared = view.declaration();
    boolean isLocal = view.database().equals(currentDatabase);
    String options =
        "ALGORITHM="
            + view.algorithm()
            + " DEFINER="
            + name(declared.definerUser())
            + "@"
            + name(declared.definerHost())
            + " SQL SECURITY "
            + (declared.runsAsInvoker() ? "INVOKER " : "DEFINER ");
    return requoted(
        "CREATE "
            + (isPortable() ? "" : options)
            + "VIEW "
            + (isLocal ? "" : name(view.database()) + ".")
            + name(view.name())
            + (declared.listsColumns() ? QueryText.names(view.columnNames()) : "")
            + " AS "
            + (isLocal ? declared.localQuery() : view.query())
            + (view.checkOption() == View.CheckOption.NONE
                ? ""
                : " WITH " + view.checkOption() + " CHECK OPTION"));
  }

  /** MySQL spells out utf8mb4's default too, since older versions had another. */
  private static boolean isSpelledOut(Collation collation) {
    return !isDefault(collation) || collation == Collation.UTF8MB4_0900_AI_CI;
  }

  private static boolean isDefault(Collation collation) {
    return collation == collation.characterSet().defaultCollation();
  }

  /**
   * A column's expression, with names in the case that their columns have. MySQL leaves checks as
   * written.
   */
  private static String expression(Column column, Table table) {
    return StoredExpression.respelled(
        requireNonNull(column.expressionSql()), name -> requireNonNull(table.column(name)).name());
  }

  private String column(Column column, Table table) {
    SqlType type = column.type();
    StringBuilder text =
        new StringBuilder(name(column.name()))
            .append(' ')
            .append(type)
            .append(collation(column, table.collation()));
    if (column.generation() != null) {
      text.append(" GENERATED ALWAYS AS (")
          .append(expression(column, table))
          .append(column.isVirtual() ? ") VIRTUAL" : ") STORED");
    }
    if (!column.nullable()) {
      text.append(" NOT NULL");
    } else if (type.kind() == TypeKind.TIMESTAMP) {
      text.append(" NULL");
    }
    if (type.srid() != null) {
      text.append(" /*!80003 SRID ").append(type.srid()).append(" */");
    }
    text.append(column.spelling().hints());
    if (column.autoIncrement()) {
      text.append(" AUTO_INCREMENT");
    } else if (column.hasExpressionDefault()) {
      text.append(" DEFAULT (").append(expression(column, table)).append(')');
    } else if (column.defaultSql() != null) {
      text.append(" DEFAULT ").append(defaultOf(column, zone));
    } else if (column.defaultsToNull()
        && (type.kind() != TypeKind.TEXT || type.shape() != null)
        && column.generation() == null) {
      text.append(" DEFAULT NULL");
    }
    if (column.updatesToNow()) {
      text.append(" ON UPDATE ").append(currentTimestamp(type));
    }
    if (!column.isVisible()) {
      text.append(" /*!80023 INVISIBLE */");
    }
    return text + textOption(" COMMENT ", column.comment());
  }

  private static String collation(Column column, Collation ofTable) {
    Collation collation = column.type().collation();
    boolean named = column.spelling().namesCollation();
    if (collation == Collation.BINARY && !column.type().kind().isEnumeration()) {
      return "";
    }
    return (named || collation != ofTable
            ? " CHARACTER SET " + collation.characterSet().sqlName()
            : "")
        + (named || !isDefault(collation) || (collation != ofTable && isSpelledOut(collation))
            ? " COLLATE " + collation.sqlName()
            : "");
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

  private String index(Index index, Table table) {
    String head =
        index.kind() == Index.Kind.PRIMARY
            ? "PRIMARY KEY"
            : (index.isUnique()
                    ? "UNIQUE KEY "
                    : index.isFullText()
                        ? "FULLTEXT KEY "
                        : index.kind() == Index.Kind.SPATIAL ? "SPATIAL KEY " : "KEY ")
                + name(index.name());
    String parts =
        index.parts().stream()
            .map(part -> part(part, table))
            .collect(Collectors.joining(",", head + " (", ")"));
    String parser = index.kind() == Index.Kind.NGRAM ? " /*!50100 WITH PARSER `ngram` */ " : "";
    return isPortable()
        ? parts + parser
        : parts
            + index.hints()
            + textOption(" COMMENT ", index.comment())
            + (index.visible() ? "" : " /*!80000 INVISIBLE */")
            + parser;
  }

  private static String part(IndexPart part, Table table) {
    Column column = part.column();
    return (column.isHidden() ? "(" + expression(column, table) + ")" : name(column.name()))
        + (part.isPrefix() ? "(" + part.prefixLength() + ")" : "")
        + (part.descending() ? " DESC" : "");
  }

  private static String name(String name) {
    return SchemaName.quote(name);
  }

  /** The catalog's SQL has every name in backticks; the session may want other quotes, or few. */
  String identifier(String name) {
    return requoted(name(name));
  }

  private String requoted(String sql) {
    return quotesAllNames && !modes.contains(SqlMode.ANSI_QUOTES)
        ? sql
        : QUOTED.matcher(sql).replaceAll(match -> Matcher.quoteReplacement(requoted(match)));
  }

  private String requoted(MatchResult match) {
    if (match.group(1) == null) {
      return match.group();
    }
    String name = match.group(1).replace("``", "`");
    if (!quotesAllNames && needsNoQuotes(name)) {
      return name;
    }
    return modes.contains(SqlMode.ANSI_QUOTES)
        ? '"' + name.replace("\"", "\"\"") + '"'
        : match.group();
  }

  private static boolean needsNoQuotes(String name) {
    return BARE_NAME.matcher(name).matches() && !Keywords.contains(name.toUpperCase(Locale.ROOT));
  }

  /** A name that is quoted only if it must be. */
  static String bareName(String name) {
    return needsNoQuotes(name) ? name : name(name);
  }
}
