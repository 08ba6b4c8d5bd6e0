package dev.quarry.parser;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.Step;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses the DECLARE statements at the start of one block. */
final class DeclarationParser {
  final List<Step> firstValues = new ArrayList<>();
  final List<Integer> cursors = new ArrayList<>();
  final List<Step.Handler> handlers = new ArrayList<>();
  private final Set<Step.Condition> handled = new HashSet<>();
  private final Parser parser;
  private final Tokens tokens;
  private final BodyParser body;
  private final ProgramScope.Names names;

  DeclarationParser(Parser parser, BodyParser body, ProgramScope.Names names) {
    this.parser = parser;
    this.body = body;
    this.names = names;
    tokens = parser.tokens;
  }

  /** Reads what follows the word DECLARE. */
  void declaration() {
    if (tokens.atAny("CONTINUE", "EXIT")) {
      handler();
      return;
    }
    List<String> declared = tokens.list(tokens::name);
    if (declared.size() == 1 && tokens.accept("CURSOR", "FOR")) {
      cursor(declared.get(0));
      return;
    }
    if (declared.size() == 1 && tokens.accept("CONDITION", "FOR")) {
      if (names.conditions.put(declared.get(0), numberOrState()) != null) {
        throw new SqlException(ErrorCode.DUPLICATE_CONDITION, declared.get(0));
      }
    } else {
      variables(declared);
    }
    if (!cursors.isEmpty() || !handlers.isEmpty()) {
      throw new SqlException(ErrorCode.VARIABLE_AFTER_CURSOR);
    }
  }

  /** The default cannot read them, and is computed for each. */
  private void variables(List<String> declared) {
    DataType type = body.type(declared.get(0));
    Expr value = parser.expressions.after("DEFAULT");
    for (String name : declared) {
      firstValues.add(new Step.Assign(body.scope.declare(name, Body.Role.LOCAL, type), value));
    }
  }

  private void cursor(String name) {
    tokens.require(parser.queries.atQuery() || tokens.at('('));
    Statement statement = parser.innerStatement();
    if (statement instanceof Invocation.CountedSelect) {
      throw SqlException.notSupported("SQL_CALC_FOUND_ROWS in a cursor");
    }
    if (!(statement instanceof Query query)) {
      tokens.require(statement instanceof Invocation);
      throw new SqlException(ErrorCode.CURSOR_WITH_INTO);
    }
    int number = body.newCursor();
    if (names.cursors.put(name, new ProgramScope.Cursor(number, query)) != null) {
      throw new SqlException(ErrorCode.DUPLICATE_CURSOR, name);
    }
    if (!handlers.isEmpty()) {
      throw new SqlException(ErrorCode.CURSOR_AFTER_HANDLER);
    }
    cursors.add(number);
  }

  private void handler() {
    boolean exits = tokens.nextWord().equals("EXIT");
    tokens.expect("HANDLER", "FOR");
    List<Step.Condition> conditions = tokens.list(this::condition);
    if (!conditions.stream().allMatch(handled::add)) {
      throw new SqlException(ErrorCode.DUPLICATE_HANDLER);
    }
    handlers.add(new Step.Handler(conditions, exits, body.handlerBody()));
  }

  private Step.Condition condition() {
    if (tokens.atAny("SQLEXCEPTION", "SQLWARNING")) {
      return new Step.Condition(Step.Match.valueOf(tokens.nextWord()), "");
    }
    if (tokens.accept("NOT", "FOUND")) {
      return new Step.Condition(Step.Match.NOT_FOUND, "");
    }
    return tokens.atName() ? body.scope.condition(tokens.name()) : numberOrState();
  }

  private Step.Condition numberOrState() {
    if (tokens.at("SQLSTATE")) {
      return new Step.Condition(Step.Match.SQLSTATE, new DiagnosticsParser(parser).sqlState());
    }
    long number = tokens.integer();
    if (number == 0) {
      throw new SqlException(ErrorCode.WRONG_VALUE, "CONDITION", number);
    }
    return new Step.Condition(Step.Match.NUMBER, Long.toString(number));
  }
}
