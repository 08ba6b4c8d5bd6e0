package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.types.error.SqlException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses SHOW, DESCRIBE and EXPLAIN. */
final class ShowParser {
  private static final Set<String> REFUSED_SUBJECTS =
      Set.of(
          """
          BINARY BINLOG CHAR CHARACTER CHARSET COLLATION COUNT CREATE ENGINE ENGINES EVENTS
          EXTENDED FUNCTION GRANTS OPEN PLUGINS PRIVILEGES PROCEDURE PROCESSLIST PROFILE PROFILES
          RELAYLOG REPLICA REPLICAS STORAGE TABLE TRIGGERS
          """
              .split("\\s+"));

  private final Parser parser;
  private final Tokens tokens;

  ShowParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Show statement() {
    return tokens.nextWord().equals("SHOW") ? show() : explain();
  }

  private Show explain() {
    tokens.refuse("EXPLAIN " + tokens.word(), "ANALYZE", "FOR", "INTO");
    if (tokens.accept("FORMAT", "=")) {
      String format = tokens.lowerCaseName();
      if (!format.equals("tree")) {
        throw SqlException.notSupported("EXPLAIN FORMAT=" + format);
      }
    } else if (tokens.atName()) {
      TableName table = tokens.tableName();
      Expr.Literal column = null;
      if (!tokens.atStatementEnd()) {
        column = OperandParser.stringOf(tokens.lowerCaseName());
      }
      return new Show.Columns(table, false, new Show.RowFilter(column, null));
    }
    return new Show.Explain(parser.queryOrWrite());
  }

  private Show show() {
    VariableScope scope = parser.operands.scope();
    if (tokens.accept("VARIABLES")) {
      return new Show.Variables(scope, filter());
    }
    if (tokens.accept("STATUS")) {
      return new Show.Status(scope, filter());
    }
    tokens.require(scope == VariableScope.UNSTATED);
    boolean full = tokens.accept("FULL");
    if (tokens.accept("TABLES")) {
      return new Show.Tables(database(), full, filter());
    }
    if (tokens.acceptAny("COLUMNS", "FIELDS")) {
      return new Show.Columns(table(), full, filter());
    }
    if (tokens.accept("CREATE", "DATABASE") || tokens.accept("CREATE", "SCHEMA")) {
      boolean ifNotExists = tokens.accept("IF", "NOT") && tokens.accept("EXISTS");
      return new Show.CreateDatabase(tokens.name(), ifNotExists);
    }
    if (tokens.accept("CREATE", "TABLE")) {
      return new Show.CreateTable(tokens.tableName());
    }
    if (REFUSED_SUBJECTS.contains(tokens.word())) {
      throw SqlException.notSupported("SHOW " + tokens.word());
    }
    tokens.require(!full);
    if (tokens.acceptAny("DATABASES", "SCHEMAS")) {
      return new Show.Databases(filter());
    }
    if (tokens.acceptAny("INDEX", "INDEXES", "KEYS")) {
      TableName table = table();
      return new Show.Indexes(table, new Show.RowFilter(null, parser.expressions.after("WHERE")));
    }
    boolean errorsOnly = tokens.at("ERRORS");
    tokens.expect(errorsOnly ? "ERRORS" : "WARNINGS");
    return new Show.Warnings(errorsOnly, parser.queries.limit());
  }

  private @Nullable String database() {
    return tokens.acceptAny("FROM", "IN") ? tokens.name() : null;
  }

  private TableName table() {
    tokens.require(tokens.acceptAny("FROM", "IN"));
    TableName table = tokens.tableName();
    String database = database();
    return database == null ? table : new TableName(database, table.name());
  }

  private Show.RowFilter filter() {
    return tokens.accept("LIKE")
        ? new Show.RowFilter(parser.operands.string(null), null)
        : new Show.RowFilter(null, parser.expressions.after("WHERE"));
  }
}
