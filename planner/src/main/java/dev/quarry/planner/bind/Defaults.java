package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;

/** The values that columns take when a write gives them none. */
final class Defaults {
  private Defaults() {}

  /**
   * A column's default, of its type.
   *
   * @param lenient gives NULL for a column that has none, for the write to repair with a warning
   */
  static Expression of(Column column, Binding binding, boolean lenient) {
    if (column.defaultSql() == null) {
      if (!column.nullable() && !column.autoIncrement() && !lenient) {
        throw new SqlException(ErrorCode.NO_DEFAULT_FOR_FIELD, column.name());
      }
      return new Constant(null, column.type());
    }
    Expr syntax = Parser.parseExpression(column.defaultSql(), ParserOptions.DEFAULT);
    QueryBlock block =
        new QueryBlock(Environment.of(binding, null, false), List.of(), Clause.ASSIGNMENT);
    return Functions.assign(block.expressions.bind(syntax), column.name(), column.type());
  }

  /** Whether a value is the bare word DEFAULT. */
  static boolean isAskedFor(Expr value) {
    return value instanceof Expr.Default word && word.column() == null;
  }
}
