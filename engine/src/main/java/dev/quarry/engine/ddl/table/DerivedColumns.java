package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    List<ResultColumn> results = Planner.describe(all, planning);
    for (ResultColumn result : results) {
      columns.add(of(columns.size() + 1, result, results, planning));
    }
    return columns;
  }

  /** The column that CREATE TABLE ... SELECT makes for one of the query's. */
  static Column of(int id, ResultColumn result, List<ResultColumn> all, PlanningContext planning) {
    Column origin =
        planning.schema().relation(result.database(), result.originalTable()) instanceof Table table
            ? table.column(result.originalName())
            : null;
    if (origin == null) {
      SqlType type = storable(result.type());
      boolean hasZero =
          type.kind().isTemporal()
              ? type.kind() == TypeKind.TIME || !planning.has(SqlMode.NO_ZERO_DATE)
              : type.kind().isNumeric() || type.kind() == TypeKind.VARCHAR;
      boolean getsZero = !result.nullable() && hasZero;
      return Column.of(id, result.label(), type, result.nullable())
          .withDefault(getsZero ? Defaults.literal(Constant.zero(type)) : null);
    }
    Column column =
        new Column(
                id,
                result.label(),
                origin.type(),
                result.nullable(),
                inheritedDefault(origin, result, all),
                false,
                origin.comment())
            .withComputation(origin.updatesToNow(), null)
            .withSpelling(origin.spelling());
    // A column that had to be given a value still must, even if an outer join has made it nullable.
    return column.defaultSql() == null
            && origin.generation() == null
            && !origin.defaultsToNull()
            && !origin.hasExpressionDefault()
        ? column.withoutDefault()
        : column;
  }

  /** An expression is kept if the columns that it reads come along under their own names. */
  private static @Nullable String inheritedDefault(
      Column origin, ResultColumn result, List<ResultColumn> all) {
    if (origin.autoIncrement()) {
      return Defaults.literal(Constant.zero(origin.type()));
    } else if (!origin.hasExpressionDefault()) {
      return origin.defaultSql();
    }
    Set<String> missing = StoredExpression.parse(requireNonNull(origin.defaultSql())).columns();
    all.stream()
        .filter(
            other ->
                other.table().equals(result.table())
                    && other.label().equalsIgnoreCase(other.originalName()))
        .map(ResultColumn::label)
        .forEach(missing::remove);
    return missing.isEmpty() ? origin.defaultSql() : null;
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
      case TEXT ->
          type.shape() != null
              ? SqlType.geometry(type.shape())
              : ColumnTypes.text(type.length(), type.collation());
      default -> type;
    };
  }
}
