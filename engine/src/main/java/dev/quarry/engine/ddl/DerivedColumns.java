package dev.quarry.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.Constant;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.Planner;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** The columns that stand for a query's: those of CREATE TABLE ... SELECT, and those of a view. */
public final class DerivedColumns {
  /** The results of longer string expressions become TEXT. */
  private static final int LONGEST_RESULT_VARCHAR = 512;

  private DerivedColumns() {}

  /** Fails with error 1356 if the view's tables no longer suit it. */
  public static List<Column> ofView(View view, PlanningContext planning) {
    Query all =
        Query.Select.of(
            List.of(new Query.Star(null)),
            new TableReference.Named(new TableName(view.database(), view.name()), null));
    List<Column> columns = new ArrayList<>();
    for (ResultColumn result : Planner.describe(all, planning)) {
      columns.add(of(columns.size() + 1, result, planning));
    }
    return columns;
  }

  /** The column that CREATE TABLE ... SELECT makes for one of the query's. */
  static Column of(int id, ResultColumn result, PlanningContext planning) {
    Schema schema = planning.schema();
    Column origin =
        schema.relation(result.database(), result.originalTable()) instanceof Table table
            ? table.column(result.originalName())
            : null;
    if (origin != null && !origin.autoIncrement()) {
      String defaultSql =
          origin.hasExpressionDefault()
                  && !StoredExpression.parse(requireNonNull(origin.defaultSql()))
                      .columns()
                      .isEmpty()
              ? null
              : origin.defaultSql();
      Column column =
          new Column(
                  id,
                  result.label(),
                  origin.type(),
                  result.nullable(),
                  defaultSql,
                  false,
                  origin.comment())
              .withComputation(origin.updatesToNow(), null)
              .withSpelling(origin.spelling());
      return origin.defaultDropped() ? column.withoutDefault() : column;
    }
    SqlType type = origin != null ? origin.type() : storable(result.type());
    boolean hasZero =
        type.kind().isTemporal()
            ? type.kind() == TypeKind.TIME || !planning.has(SqlMode.NO_ZERO_DATE)
            : type.kind().isNumeric() || type.kind() == TypeKind.VARCHAR;
    boolean getsZero = !result.nullable() && hasZero;
    return Column.of(id, result.label(), type, result.nullable())
        .withDefault(getsZero ? Defaults.literal(Constant.zero(type)) : null);
  }

  /** The type of a column that holds an expression's values. */
  static SqlType storable(SqlType type) {
    return switch (type.kind()) {
      case NULL -> SqlType.varbinary(0);
      case BIGINT ->
          SqlType.integer(
              type.length() < SqlType.INT.length() - 1 ? TypeKind.INT : TypeKind.BIGINT,
              type.unsigned());
      case DECIMAL ->
          SqlType.decimal(Math.min(type.precision(), SqlType.MAX_DECIMAL_PRECISION), type.scale());
      case CHAR, VARCHAR ->
          type.length() > LONGEST_RESULT_VARCHAR
              ? ColumnTypes.text(
                  type.length() * type.collation().characterSet().maxBytes(), type.collation())
              : SqlType.string(TypeKind.VARCHAR, type.length(), type.collation());
      case TEXT -> ColumnTypes.text(type.length(), type.collation());
      default -> type;
    };
  }
}
