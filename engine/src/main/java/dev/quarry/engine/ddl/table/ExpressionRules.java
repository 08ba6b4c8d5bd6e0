package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/**
 * Checks which columns the expressions of a table's definition read, and that they can be bound.
 */
final class ExpressionRules {
  private ExpressionRules() {}

  static void check(Table table, PlanningContext planning) {
    for (Column column : table.columns()) {
      String sql = column.expressionSql();
      if (sql != null) {
        StoredExpression.parse(sql).columns().forEach(name -> checkRead(table, column, name));
        ExpressionUse use =
            column.isHidden()
                ? ExpressionUse.INDEX
                : column.generation() != null ? ExpressionUse.GENERATED : ExpressionUse.DEFAULT;
        use.bind(
            sql,
            column.isHidden() ? IndexDefinitions.EXPRESSION_NAME : column.name(),
            table,
            planning);
      }
    }
    for (Check check : table.checks()) {
      StoredExpression.parse(check.sql()).columns().forEach(name -> checkRead(table, check, name));
      ExpressionUse.CHECK.bind(check.sql(), check.name(), table, planning);
    }
  }

  private static void checkRead(Table table, Column reader, String name) {
    boolean generated = reader.generation() != null;
    Column read = table.column(name);
    if (read == null) {
      throw new SqlException(
          ErrorCode.BAD_FIELD,
          name,
          reader.isHidden()
              ? "functional index"
              : generated ? "generated column function" : "default value expression");
    }
    if (read.autoIncrement()) {
      throw reader.isHidden()
          ? new SqlException(ErrorCode.INDEX_READS_AUTO_INCREMENT, IndexDefinitions.EXPRESSION_NAME)
          : new SqlException(
              generated
                  ? ErrorCode.GENERATED_READS_AUTO_INCREMENT
                  : ErrorCode.DEFAULT_READS_AUTO_INCREMENT,
              reader.name());
    }
    if (read.expressionSql() != null && table.position(read) >= table.position(reader)) {
      throw new SqlException(
          generated ? ErrorCode.GENERATED_READS_LATER_COLUMN : ErrorCode.DEFAULT_READS_LATER_COLUMN,
          reader.name());
    }
  }

  private static void checkRead(Table table, Check check, String name) {
    Column read = table.column(name);
    if (read == null) {
      throw new SqlException(ErrorCode.CHECK_READS_UNKNOWN_COLUMN, check.name(), name);
    }
    if (read.autoIncrement()) {
      throw new SqlException(ErrorCode.CHECK_READS_AUTO_INCREMENT, check.name());
    }
    for (ForeignKey key : table.foreignKeys()) {
      if ((key.onUpdate().changesChildren() || key.onDelete() == ForeignKey.Action.SET_NULL)
          && key.columns().stream().anyMatch(name::equalsIgnoreCase)) {
        throw new SqlException(
            ErrorCode.CHECK_READS_CASCADED_COLUMN, name, check.name(), key.name());
      }
    }
  }

  /** Gives the hidden column of an index's expression that expression's type. */
  static Column typed(Column hidden, Table table, PlanningContext planning) {
    Expr.Cast array =
        Expr.Cast.toArrayIn(
            StoredExpression.parse(requireNonNull(hidden.expressionSql())).parts().get(0));
    if (array != null && array.type().type().length() == 0) {
      throw new SqlException(
          ErrorCode.EXPRESSION_NOT_INDEXABLE, requireNonNull(hidden.expressionSql()));
    } else if (array != null) {
      return hidden.withType(SqlType.JSON, true);
    }
    SqlType type =
        Definitions.expression(requireNonNull(hidden.expressionSql()), table, planning).type();
    if (type.kind() == TypeKind.TEXT) {
      throw new SqlException(
          type.shape() != null
              ? ErrorCode.SPATIAL_KEY_ON_EXPRESSION
              : ErrorCode.INDEX_ON_TEXT_EXPRESSION);
    }
    if (type.kind() == TypeKind.JSON) {
      throw new SqlException(ErrorCode.INDEX_ON_JSON_EXPRESSION);
    }
    if (type.length() == 0) {
      throw new SqlException(
          ErrorCode.EXPRESSION_NOT_INDEXABLE, requireNonNull(hidden.expressionSql()));
    }
    return hidden.withType(
        type.kind().isString() || type.kind() == TypeKind.BIGINT
            ? type
            : DerivedColumns.storable(type),
        true);
  }
}
