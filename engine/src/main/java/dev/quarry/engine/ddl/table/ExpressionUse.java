package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.function.json.ArrayElements;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.Set;

/** A place for an expression in a table's definition, with what MySQL forbids there. */
enum ExpressionUse {
  CHECK(
      ErrorCode.CHECK_FUNCTION_NOT_ALLOWED,
      ErrorCode.CHECK_NAMED_FUNCTION_NOT_ALLOWED,
      ErrorCode.CHECK_READS_VARIABLE,
      ErrorCode.CHECK_READS_ROW),
  DEFAULT(
      ErrorCode.DEFAULT_FUNCTION_NOT_ALLOWED,
      ErrorCode.DEFAULT_NAMED_FUNCTION_NOT_ALLOWED,
      ErrorCode.DEFAULT_READS_VARIABLE,
      ErrorCode.DEFAULT_READS_ROW),
  GENERATED(
      ErrorCode.GENERATED_FUNCTION_NOT_ALLOWED,
      ErrorCode.GENERATED_NAMED_FUNCTION_NOT_ALLOWED,
      ErrorCode.DEFAULT_READS_VARIABLE,
      ErrorCode.GENERATED_READS_ROW),
  INDEX(
      ErrorCode.INDEX_FUNCTION_NOT_ALLOWED,
      ErrorCode.INDEX_FUNCTION_NOT_ALLOWED,
      ErrorCode.DEFAULT_READS_VARIABLE,
      ErrorCode.INDEX_READS_ROW);

  /** These have effects, or tell of the last statement. */
  private static final Set<String> NEVER_ALLOWED =
      Set.of(
          """
      benchmark found_rows get_lock is_free_lock is_used_lock last_insert_id load_file
      release_all_locks release_lock row_count sleep version
      """
              .split("\\s+"));

  /** These may give another value for the same row, which only a default can bear. */
  private static final Set<String> UNREPEATABLE =
      Set.of(
          """
      connection_id curdate current_role current_user curtime database now rand random_bytes schema
      session_user sysdate system_user unix_timestamp user utc_date utc_time utc_timestamp uuid uuid_short
      """
              .split("\\s+"));

  private final ErrorCode forSubquery;
  private final ErrorCode forFunction;
  private final ErrorCode forVariable;
  private final ErrorCode forRow;

  ExpressionUse(
      ErrorCode forSubquery, ErrorCode forFunction, ErrorCode forVariable, ErrorCode forRow) {
    this.forSubquery = forSubquery;
    this.forFunction = forFunction;
    this.forVariable = forVariable;
    this.forRow = forRow;
  }

  /** The expression as canonical SQL, if the column or constraint of that name may have it. */
  String sql(Expr expression, String owner) {
    if (expression instanceof Expr.Row) {
      throw new SqlException(forRow, owner);
    }
    StoredExpression stored = new StoredExpression(expression);
    stored.parts().forEach(part -> check(part, owner));
    if (stored.parts().stream()
        .skip(this == INDEX ? 1 : 0)
        .anyMatch(part -> Expr.Cast.toArrayIn(part) != null)) {
      throw ArrayElements.misplacedCast();
    }
    return stored.sql();
  }

  /**
   * Checks types and functions. MySQL takes a function that it does not know for a stored one, and
   * so forbids it.
   */
  void bind(String sql, String owner, Table table, PlanningContext planning) {
    try {
      Definitions.expression(sql, table, planning);
    } catch (SqlException failure) {
      throw failure.code() == ErrorCode.DOES_NOT_EXIST
          ? new SqlException(forFunction, owner, failure.argument(1))
          : failure;
    }
  }

  static boolean isUnrepeatable(String function) {
    return NEVER_ALLOWED.contains(function) || UNREPEATABLE.contains(function);
  }

  private void check(Expr part, String owner) {
    if (part instanceof Expr.Aggregate || part instanceof Expr.GroupConcat) {
      throw new SqlException(ErrorCode.INVALID_GROUP_FUNCTION_USE);
    } else if (part instanceof Expr.Windowed) {
      throw new SqlException(ErrorCode.WINDOW_FUNCTION_MISPLACED, owner);
    } else if (part instanceof Expr.UserVariable
        || part instanceof Expr.SystemVariable
        || part instanceof Expr.Assignment) {
      throw new SqlException(forVariable, owner);
    } else if (part instanceof Expr.Match) {
      throw new SqlException(forFunction, owner, "match");
    } else if (part instanceof Expr.StoredCall call) {
      throw new SqlException(forFunction, owner, call.function().name());
    } else if (part instanceof Expr.InsertedValue) {
      throw new SqlException(forFunction, owner, "values");
    } else if (part instanceof Expr.Subquery
        || part instanceof Expr.Exists
        || part instanceof Expr.Quantified
        || part instanceof Expr.Marker
        || (part instanceof Expr.Operation call && call.name().equals("name_const"))) {
      throw new SqlException(forSubquery, owner);
    } else if (part instanceof Expr.Operation call
        && (NEVER_ALLOWED.contains(call.name())
            || (this != DEFAULT && UNREPEATABLE.contains(call.name())))) {
      throw new SqlException(forFunction, owner, call.name());
    }
  }
}
