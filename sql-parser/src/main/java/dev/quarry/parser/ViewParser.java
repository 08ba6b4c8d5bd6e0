package dev.quarry.parser;

import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;

/** Parses CREATE VIEW and ALTER VIEW. */
final class ViewParser {
  private final Parser parser;
  private final Tokens tokens;

  ViewParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** Reads what follows CREATE [OR REPLACE] or ALTER. */
  Ddl view(Ddl.ViewMode mode) {
    String algorithm = "UNDEFINED";
    if (tokens.accept("ALGORITHM", "=")) {
      tokens.require(tokens.atAny("UNDEFINED", "MERGE", "TEMPTABLE"));
      algorithm = tokens.nextWord();
    }
    Ddl.Account definer = tokens.accept("DEFINER", "=") ? new DclParser(parser).account() : null;
    if (ProgramParser.atKind(tokens) && mode != Ddl.ViewMode.CREATE_OR_REPLACE) {
      // Only now is it clear that the definer is not that of a view.
      return new ProgramParser(parser, definer).statement(mode.name());
    }
    Boolean runsAsInvoker = null;
    if (tokens.accept("SQL", "SECURITY")) {
      tokens.require(tokens.atAny("DEFINER", "INVOKER"));
      runsAsInvoker = tokens.nextWord().equals("INVOKER");
    }
    tokens.expect("VIEW");
    TableName name = tokens.tableName();
    List<String> columns = tokens.optionalNames();
    tokens.expect("AS");
    Query query = query();
    return new Ddl.CreateView(
        name,
        mode,
        new Ddl.ViewOptions(algorithm, definer, runsAsInvoker, checkOption()),
        columns,
        query);
  }

  private Query query() {
    try {
      int variablesBefore = parser.operands.variableCount();
      Query query = parser.queries.query();
      if (parser.operands.variableCount() > variablesBefore) {
        throw new SqlException(ErrorCode.VIEW_SELECT_VARIABLE);
      }
      return query;
    } catch (SqlException failure) {
      throw failure.code() == ErrorCode.MISPLACED_INTO
          ? new SqlException(ErrorCode.VIEW_SELECT_CLAUSE, "INTO")
          : failure;
    }
  }

  private String checkOption() {
    if (!tokens.accept("WITH")) {
      return "NONE";
    }
    String reach = tokens.atAny("LOCAL", "CASCADED") ? tokens.nextWord() : "CASCADED";
    tokens.expect("CHECK", "OPTION");
    return reach;
  }
}
