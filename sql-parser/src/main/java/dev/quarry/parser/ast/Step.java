package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a stored program. Variables, cursors and labels are known by their numbers. */
public sealed interface Step {
  /** Any statement that a client could send too. */
  record Sql(Statement statement) implements Step {}

  /**
   * BEGIN ... END, or a plain list of statements.
   *
   * @param declarations give its variables their first values, before its handlers count
   * @param cursors those that its end closes
   */
  record Block(
      int label,
      List<Step> declarations,
      List<Integer> cursors,
      List<Handler> handlers,
      List<Step> steps)
      implements Step {}

  /** SET of a variable. Without a value it becomes NULL. */
  record Assign(int slot, @Nullable Expr value) implements Step {}

  /**
   * IF, or CASE with conditions, each of which gives 1 or 0.
   *
   * @param otherwise null if it is an error that none holds
   */
  record If(List<Expr> conditions, List<Step> branches, @Nullable Step otherwise) implements Step {}

  /**
   * CASE with an operand.
   *
   * @param choice gives the position of a branch, or their count if none matches
   */
  record Switch(Expr choice, List<Step> branches, @Nullable Step otherwise) implements Step {}

  /** LOOP, WHILE, which has a condition to go on, or REPEAT, which has one to stop. */
  record Loop(int label, @Nullable Expr whileTrue, Step body, @Nullable Expr until)
      implements Step {}

  /** LEAVE, or ITERATE if it repeats. */
  record Jump(int label, boolean repeats) implements Step {}

  /** RETURN. */
  record Return(Expr value) implements Step {}

  /** OPEN. */
  record Open(int cursor, Query query) implements Step {}

  /** FETCH. */
  record Fetch(int cursor, List<Integer> slots) implements Step {}

  /** CLOSE. */
  record Close(int cursor) implements Step {}

  /** DECLARE ... HANDLER. One that exits leaves its block afterwards. */
  record Handler(List<Condition> conditions, boolean exits, Step body) {}

  /**
   * What a handler is for.
   *
   * @param value the error number or SQLSTATE, or empty for a whole class
   */
  record Condition(Match match, String value) {}

  /** From the most specific to the least. */
  enum Match {
    NUMBER,
    SQLSTATE,
    SQLEXCEPTION,
    NOT_FOUND,
    SQLWARNING
  }
}
