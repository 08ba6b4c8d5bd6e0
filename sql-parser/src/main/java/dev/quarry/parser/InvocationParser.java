package dev.quarry.parser;

import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.Tokens;
import java.util.List;
import java.util.Locale;

/** Parses CALL, DO, PREPARE, EXECUTE and DEALLOCATE. */
final class InvocationParser {
  private final Parser parser;
  private final Tokens tokens;

  InvocationParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  Invocation statement() {
    return switch (tokens.nextWord()) {
      case "CALL" ->
          new Invocation.Call(
              tokens.programName(),
              tokens.at('(') ? tokens.arguments(parser.expressions::expression) : List.of());
      case "DO" ->
          new Invocation.SelectInto(
              Query.Select.of(tokens.list(parser.queries::item), null), List.of());
      case "PREPARE" -> {
        String name = name();
        tokens.expect("FROM");
        yield new Invocation.Prepare(
            name, tokens.at('@') ? parser.operands.userVariable() : parser.operands.string(null));
      }
      case "EXECUTE" ->
          new Invocation.Execute(
              name(), tokens.accept("USING") ? parser.operands.userVariableNames() : List.of());
      default -> {
        tokens.expect("PREPARE");
        yield new Invocation.Deallocate(name());
      }
    };
  }

  private String name() {
    return tokens.name().toLowerCase(Locale.ROOT);
  }
}
