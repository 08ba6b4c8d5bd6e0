package dev.quarry.engine.program;

import dev.quarry.expression.Constant;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;

/** What a running program asks of its session. */
public interface ProgramSession {
  /**
   * Starts a statement. One of the calls below may follow, and then {@link #fail} if that throws.
   */
  void begin();

  /** Runs a statement to its end, and sends its rows to the client. */
  void run(Statement statement);

  /**
   * Computes an expression.
   *
   * @param stores whether the value is stored, so that a strict sql_mode makes errors of its
   *     warnings
   */
  Constant evaluate(Expr expression, boolean stores);

  /** Runs a query to its end. */
  ProgramCursor open(Query query);

  /** Undoes the statement, and returns what to throw. */
  RuntimeException fail(Throwable failure);

  /** As ROW_COUNT(). */
  long rowCount();
}
