package dev.quarry.parser;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Show;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.SqlException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses SHOW, DESCRIBE and EXPLAIN. */
final class ShowParser {
  private static final Set<String> REFUSED_SUBJECTS =
      Set.of(
          """
          BINARY BINLOG CREATE ENGINE EXTENDED FUNCTION OPEN PARSE_TREE PRIVILEGES PROCEDURE
          PROFILE PROFILES RELAYLOG REPLICA REPLICAS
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
    boolean analyze = tokens.accept("ANALYZE");
    tokens.refuse("EXPLAIN " + tokens.word(), "FOR", "INTO");
    Show.PlanFormat format = Show.PlanFormat.TREE;
    if (tokens.accept("FORMAT", "=")) {
      String name = tokens.lowerCaseName();
      if (!name.equals("tree") && !name.equals("dot") && (analyze || !name.equals("pipeline"))) {
        throw SqlException.notSupported(
            (analyze ? "EXPLAIN ANALYZE FORMAT=" : "EXPLAIN FORMAT=") + name);
      }
      format = Show.PlanFormat.valueOf(name.toUpperCase(Locale.ROOT));
    } else if (!analyze && tokens.atName()) {
      TableName table = tokens.tableName();
      Expr.Literal column = null;
      if (!tokens.atStatementEnd()) {
        column = OperandParser.stringOf(tokens.lowerCaseName());
      }
      return new Show.Columns(table, false, new Show.RowFilter(column, null));
    }
    Statement statement = parser.queryOrWrite();
    if (analyze && !(statement instanceof Query)) {
      throw SqlException.notSupported("EXPLAIN ANALYZE of a write");
    }
    return new Show.Explain(statement, format, analyze);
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
    Show listing = listing(full);
    if (listing != null) {
      return listing;
    }
    if (tokens.acceptAny("COLUMNS", "FIELDS")) {
      return new Show.Columns(table(), full, filter());
    }
    if (tokens.accept("CREATE", "DATABASE") || tokens.accept("CREATE", "SCHEMA")) {
      boolean ifNotExists = tokens.accept("IF", "NOT") && tokens.accept("EXISTS");
      return new Show.CreateDatabase(tokens.objectName(), ifNotExists);
    }
    boolean onlyView = tokens.accept("CREATE", "VIEW");
    if (onlyView || tokens.accept("CREATE", "TABLE")) {
      return new Show.CreateRelation(tokens.tableName(), onlyView);
    }
    for (ProgramKind kind : ProgramKind.values()) {
      if (tokens.accept("CREATE", kind.name())) {
        return new Show.CreateProgram(kind, tokens.programName());
      }
    }
    if (REFUSED_SUBJECTS.contains(tokens.word())) {
      throw SqlException.notSupported("SHOW " + tokens.word());
    }
    tokens.require(!full);

    if (tokens.acceptAny("INDEX", "INDEXES", "KEYS")) {
      TableName table = table();
      return new Show.Indexes(table, new Show.RowFilter(null, parser.expressions.after("WHERE")));
    }
    boolean counts = tokens.accept("COUNT");
    if (counts) {
      tokens.expect('(');
      tokens.expect('*');
      tokens.expect(')');
    }
    boolean errorsOnly = tokens.at("ERRORS");
    tokens.expect(errorsOnly ? "ERRORS" : "WARNINGS");
    return new Show.Warnings(errorsOnly, counts, counts ? null : parser.queries.limit());
  }

  private @Nullable Show listing(boolean full) {
    Show.Subject subject = subject();
    if (subject == null) {
      return null;
    }
    tokens.require(
        !full
            || subject == Show.Subject.TABLES
            || subject == Show.Subject.TRIGGERS
            || subject == Show.Subject.PROCESSLIST);
    return switch (subject) {
      case ENGINES, PLUGINS, PROCESSLIST ->
          new Show.Listing(subject, null, full, Show.RowFilter.NONE);
      case EVENTS, TABLES, TABLE_STATUS, TRIGGERS ->
          new Show.Listing(subject, database(), full, filter());
      default -> new Show.Listing(subject, null, full, filter());
    };
  }

  private Show.@Nullable Subject subject() {
    if (tokens.atAny(
        "DATABASES", "ENGINES", "EVENTS", "PLUGINS", "PROCESSLIST", "TABLES", "TRIGGERS")) {
      return Show.Subject.valueOf(tokens.nextWord());
    } else if (tokens.accept("SCHEMAS")) {
      return Show.Subject.DATABASES;
    } else if (tokens.accept("STORAGE", "ENGINES")) {
      return Show.Subject.ENGINES;
    } else if (tokens.accept("TABLE", "STATUS")) {
      return Show.Subject.TABLE_STATUS;
    } else if (tokens.accept("PROCEDURE", "STATUS")) {
      return Show.Subject.PROCEDURE;
    } else if (tokens.accept("FUNCTION", "STATUS")) {
      return Show.Subject.FUNCTION;
    } else if (tokens.accept("COLLATION")) {
      return Show.Subject.COLLATIONS;
    }
    return TypeParser.acceptCharacterSet(tokens) ? Show.Subject.CHARACTER_SETS : null;
  }

  private @Nullable String database() {
    return tokens.acceptAny("FROM", "IN") ? tokens.objectName() : null;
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
