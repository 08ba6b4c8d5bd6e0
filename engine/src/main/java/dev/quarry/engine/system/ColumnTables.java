package dev.quarry.engine.system;

import static dev.quarry.engine.system.Reading.CATALOG;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.engine.ddl.table.DerivedColumns;
import dev.quarry.engine.ddl.text.DefinitionText;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of {@code information_schema} that list columns and the parts of indexes. */
final class ColumnTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "COLUMNS",
          reading -> reading.allRelations().forEach(relation -> columns(relation, reading)),
          "STATISTICS",
          reading -> reading.tables().forEach(table -> indexes(table, reading)),
          SystemTables.TEMPORARY + "COLUMNS",
          reading -> reading.view.temporaryTables().forEach(table -> columns(table, reading)),
          SystemTables.TEMPORARY + "STATISTICS",
          reading -> reading.view.temporaryTables().forEach(table -> indexes(table, reading)));

  /** MySQL reports a spatial key as a prefix as long as a bounding box. */
  private static final int SPATIAL_KEY_BYTES = 4 * Double.BYTES;

  private ColumnTables() {}

  private static void columns(Relation relation, Reading reading) {
    List<Column> columns =
        relation instanceof Table table
            ? table.columns()
            : SchemaTables.unlessBroken(
                () -> DerivedColumns.ofView((View) relation, reading.view.planning()), List.of());
    for (int i = 0; i < columns.size(); i++) {
      if (!columns.get(i).isHidden() && !reading.privilegesOn(relation, columns.get(i)).isEmpty()) {
        column(relation, columns.get(i), i + 1, reading);
      }
    }
  }

  private static void column(Relation relation, Column column, int position, Reading reading) {
    Supplier<@Nullable String> defaultText =
        () -> defaultText(column, reading.view.sessionVariables().timeZone());
    reading.rows.addSpread(
        CATALOG,
        relation.database(),
        relation.name(),
        column.name(),
        position,
        defaultText,
        column.nullable() ? "YES" : "NO",
        describe(column.type()),
        relation instanceof Table table && !table.isSystem() ? key(table, column) : "",
        extra(column),
        relation instanceof Table table && table.isSystem()
            ? "select"
            : reading.privilegesOn(relation, column),
        column.comment(),
        column.generation() == null ? "" : escaped(column.generation().sql()),
        column.type().srid());
  }

  /** The columns from DATA_TYPE to COLUMN_TYPE, which the tables of routines have too. */
  static List<@Nullable Object> describe(SqlType type) {
    TypeKind kind = type.kind();
    Collation collation = type.collation();
    boolean text = (kind.isString() && type.shape() == null) || kind.isEnumeration();
    boolean number = kind.isNumeric() && kind != TypeKind.YEAR;
    String spelling = type.toString();
    return Arrays.asList(
        spelling.split("[( ]", 2)[0],
        text ? type.length() : null,
        text
            ? type.length() * (kind == TypeKind.TEXT ? 1 : collation.characterSet().maxBytes())
            : null,
        number
            ? (kind == TypeKind.MEDIUMINT ? SqlType.integer(kind, false).length() : type.length())
            : null,
        number && kind != TypeKind.BIT && type.scale() != SqlType.ANY_SCALE ? type.scale() : null,
        kind.isTemporal() && kind != TypeKind.DATE ? type.scale() : null,
        collation == Collation.BINARY ? null : collation.characterSet().sqlName(),
        collation == Collation.BINARY ? null : collation.sqlName(),
        spelling);
  }

  private static String extra(Column column) {
    StringJoiner extra = new StringJoiner(" ");
    if (column.autoIncrement()) {
      extra.add("auto_increment");
    }
    if (column.hasExpressionDefault()
        || DefinitionText.currentTimestamp(column.type()).equals(column.defaultSql())) {
      extra.add("DEFAULT_GENERATED");
    }
    if (column.updatesToNow()) {
      extra.add("on update " + DefinitionText.currentTimestamp(column.type()));
    }
    if (column.generation() != null) {
      extra.add(column.isVirtual() ? "VIRTUAL GENERATED" : "STORED GENERATED");
    }
    if (!column.isVisible()) {
      extra.add("INVISIBLE");
    }
    return extra.toString();
  }

  /** MySQL shows stored expressions as if they stood inside a string. */
  static String escaped(String sql) {
    return sql.replace("\\", "\\\\").replace("'", "\\'");
  }

  /** A literal is shown without its quotes, and bytes in hexadecimal up to the first zero. */
  private static @Nullable String defaultText(Column column, ZoneId zone) {
    String sql = DefinitionText.defaultOf(column, zone);
    if (sql != null && column.hasExpressionDefault()) {
      return escaped(sql.substring(1, sql.length() - 1));
    } else if (sql == null
        || sql.startsWith("b'")
        || sql.equals(DefinitionText.currentTimestamp(column.type()))) {
      return sql;
    }
    Expr.Literal literal = (Expr.Literal) Parser.parseExpression(sql, ParserOptions.DEFAULT);
    byte[] bytes = literal.value();
    if (column.type().kind().isString()
        && column.type().collation() == Collation.BINARY
        && bytes.length > 0) {
      int zero = Bytes.indexOf(bytes, (byte) 0);
      return "0x"
          + HexFormat.of().withUpperCase().formatHex(bytes, 0, zero < 0 ? bytes.length : zero);
    }
    return literal.text();
  }

  private static String key(Table table, Column column) {
    if (table.clusteredKey().columns().contains(column)) {
      return "PRI";
    }
    List<Index> led =
        table.secondaryIndexes().stream()
            .filter(index -> index.columns().get(0).equals(column))
            .toList();
    if (led.stream().anyMatch(index -> index.isUnique() && index.parts().size() == 1)) {
      return "UNI";
    }
    return led.isEmpty() ? "" : "MUL";
  }

  private static void indexes(Table table, Reading reading) {
    TableStatistics statistics = reading.view.catalog().statistics(table);
    for (Index index : table.namedIndexes()) {
      boolean spatial = index.kind() == Index.Kind.SPATIAL;
      double distinct = 1;
      int position = 0;
      for (IndexPart part : index.parts()) {
        Column column = part.column();
        ColumnStatistics analysed = statistics.column(column);
        distinct =
            Math.min(
                (double) statistics.rowCount(),
                analysed == null ? Double.MAX_VALUE : distinct * analysed.distinctCount());
        reading.rows.add(
            CATALOG,
            table.database(),
            table.name(),
            index.isUnique() ? 0 : 1,
            table.database(),
            index.name(),
            ++position,
            column.isHidden() ? null : column.name(),
            index.isFullText() ? null : part.descending() ? "D" : "A",
            Math.round(distinct),
            part.isPrefix() ? (Object) part.prefixLength() : spatial ? SPATIAL_KEY_BYTES : null,
            null,
            column.nullable() ? "YES" : "",
            index.isFullText() ? "FULLTEXT" : spatial ? "SPATIAL" : "BTREE",
            "",
            index.comment(),
            index.visible() ? "YES" : "NO",
            column.isHidden() ? escaped(requireNonNull(column.expressionSql())) : null);
      }
    }
  }
}
