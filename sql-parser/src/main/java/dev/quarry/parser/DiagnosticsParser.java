package dev.quarry.parser;

import dev.quarry.parser.ast.Diagnostics;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Step;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses SIGNAL, RESIGNAL and GET DIAGNOSTICS. */
final class DiagnosticsParser {
  private static final Set<String> SETTABLE_ITEMS =
      Set.of(
"""
CATALOG_NAME CLASS_ORIGIN COLUMN_NAME CONSTRAINT_CATALOG CONSTRAINT_NAME CONSTRAINT_SCHEMA CURSOR_NAME
MESSAGE_TEXT MYSQL_ERRNO SCHEMA_NAME SUBCLASS_ORIGIN TABLE_NAME
"""
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;

  DiagnosticsParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  Diagnostics statement() {
    String verb = tokens.nextWord();
    return verb.equals("GET") ? get() : raise(verb.equals("RESIGNAL"));
  }

  private Diagnostics raise(boolean again) {
    String state =
        tokens.at("SQLSTATE") ? sqlState() : !again || tokens.atName() ? stateOfCondition() : null;
    Map<String, Expr> items = new LinkedHashMap<>();
    if (tokens.accept("SET")) {
      do {
        tokens.require(SETTABLE_ITEMS.contains(tokens.word()));
        String item = tokens.nextWord();
        tokens.expect('=');
        if (items.put(item, simpleValue()) != null) {
          throw new SqlException(ErrorCode.DUPLICATE_CONDITION_ITEM, item);
        }
      } while (tokens.accept(','));
    }
    return new Diagnostics.Raise(again, state, items);
  }

  /** A literal or a variable. */
  private Expr simpleValue() {
    tokens.require(!tokens.at('(') && !tokens.peek(1).isSymbol('('));
    return parser.operands.operand();
  }

  private String stateOfCondition() {
    String name = tokens.name();
    if (parser.program == null) {
      throw new SqlException(ErrorCode.UNDEFINED_CONDITION, name);
    }
    Step.Condition condition = parser.program.condition(name);
    if (condition.match() != Step.Match.SQLSTATE) {
      throw new SqlException(ErrorCode.SIGNAL_OF_ERROR_NUMBER);
    }
    return condition.value();
  }

  /** Class 00 means success, which is no condition. */
  String sqlState() {
    tokens.expect("SQLSTATE");
    tokens.accept("VALUE");
    String state = tokens.string();
    if (!state.matches("(?!00)[0-9A-Z]{5}")) {
      throw new SqlException(ErrorCode.BAD_SQLSTATE, state);
    }
    return state;
  }

  private Diagnostics get() {
    boolean stacked = !tokens.accept("CURRENT") && tokens.accept("STACKED");
    tokens.expect("DIAGNOSTICS");
    Expr condition = tokens.accept("CONDITION") ? simpleValue() : null;
    List<Expr> targets = new ArrayList<>();
    List<String> items =
        tokens.list(
            () -> {
              targets.add(parser.operands.target());
              tokens.expect('=');
              tokens.require(
                  condition == null
                      ? tokens.atAny("NUMBER", "ROW_COUNT")
                      : tokens.at("RETURNED_SQLSTATE") || SETTABLE_ITEMS.contains(tokens.word()));
              return tokens.nextWord();
            });
    return new Diagnostics.Get(stacked, condition, List.copyOf(targets), items);
  }
}
