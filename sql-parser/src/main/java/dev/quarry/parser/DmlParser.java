package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.token.Lexer;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses INSERT, REPLACE, UPDATE, DELETE and LOAD DATA. */
final class DmlParser {
  private final Parser parser;
  private final Tokens tokens;

  DmlParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  Dml insert() {
    boolean replace = tokens.nextWord().equals("REPLACE");
    tokens.acceptAny("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED");
    boolean ignore = !replace && tokens.accept("IGNORE");
    tokens.accept("INTO");
    TableName table = tokens.tableName();
    List<String> partitions = PartitionParser.selection(tokens);
    List<Expr.Name> columns = atColumnList() ? tokens.arguments(parser.operands::columnName) : null;
    List<List<Expr>> rows = List.of();
    Query query = null;
    if (tokens.acceptAny("VALUES", "VALUE")) {
      rows = tokens.list(this::row);
    } else if (columns == null && tokens.accept("SET")) {
      List<Dml.Assignment> assignments = assignments();
      columns = assignments.stream().map(Dml.Assignment::column).toList();
      rows = List.of(assignments.stream().map(Dml.Assignment::value).toList());
    } else {
      query = parser.queries.query();
    }
    Dml.RowAlias rowAlias = null;
    if (query == null && !replace && tokens.accept("AS")) {
      rowAlias = new Dml.RowAlias(tokens.objectName(), tokens.optionalNames());
    }
    List<Dml.Assignment> onDuplicate = List.of();
    if (!replace && tokens.accept("ON")) {
      tokens.expect("DUPLICATE", "KEY", "UPDATE");
      onDuplicate = assignments();
    }
    return new Dml.Insert(
        table, columns, rows, query, ignore, replace, rowAlias, onDuplicate, partitions);
  }

  private boolean atColumnList() {
    Lexer next = tokens.peek(1);
    return tokens.at('(')
        && !next.is("SELECT")
        && !next.is("WITH")
        && !next.is("TABLE")
        && !next.is("VALUES")
        && !next.isSymbol('(');
  }

  private List<Expr> row() {
    tokens.accept("ROW");
    return tokens.arguments(parser.expressions::expressionOrDefault);
  }

  private List<Dml.Assignment> assignments() {
    return tokens.list(
        () -> {
          Expr.Name column = parser.operands.columnName();
          tokens.require(tokens.acceptAny("=", ":="));
          return new Dml.Assignment(column, parser.expressions.expressionOrDefault());
        });
  }

  Dml update(List<Query.CommonTable> with) {
    tokens.expect("UPDATE");
    tokens.accept("LOW_PRIORITY");
    boolean ignore = tokens.accept("IGNORE");
    TableReference tables = new FromParser(parser).tables();
    tokens.expect("SET");
    List<Dml.Assignment> assignments = assignments();
    return new Dml.Update(target(with, tables, true), assignments, ignore);
  }

  Dml delete(List<Query.CommonTable> with) {
    tokens.expect("DELETE");
    boolean ignore = false;
    while (tokens.atAny("LOW_PRIORITY", "QUICK", "IGNORE")) {
      ignore |= tokens.nextWord().equals("IGNORE");
    }
    boolean from = tokens.accept("FROM");
    if (from && !atTableList()) {
      return new Dml.Delete(
          target(with, new FromParser(parser).named(false), true), List.of(), ignore);
    }
    List<TableName> tables = tokens.list(this::deletedTable);
    tokens.expect(from ? "USING" : "FROM");
    return new Dml.Delete(target(with, new FromParser(parser).tables(), false), tables, ignore);
  }

  /** Whether the name that follows DELETE FROM is the first of a list that ends in USING. */
  private boolean atTableList() {
    Lexer next =
        tokens.peek(1).isSymbol('.')
            ? tokens.peek(2).isSymbol('*') ? tokens.peek(1) : tokens.peek(3)
            : tokens.peek(1);
    return next.isSymbol(',') || next.isSymbol('.') || next.is("USING");
  }

  /** A table's name, which may end in a star. */
  private TableName deletedTable() {
    TableName name = new TableName(null, tokens.objectName());
    while (tokens.accept('.') && !tokens.accept('*')) {
      tokens.require(name.database() == null);
      name = new TableName(name.name(), tokens.anyObjectName());
    }
    return name;
  }

  private Dml.Target target(
      List<Query.CommonTable> with, TableReference tables, boolean mayBeOrdered) {
    Expr where = parser.expressions.after("WHERE");
    List<Query.Order> orderBy = mayBeOrdered ? parser.queries.orderBy() : List.of();
    Query.Limit limit =
        mayBeOrdered && tokens.accept("LIMIT")
            ? new Query.Limit(parser.queries.rowCount(), null)
            : null;
    return new Dml.Target(with, tables, where, orderBy, limit);
  }

  Dml loadData() {
    tokens.expect("LOAD");
    tokens.refuse("LOAD " + tokens.word(), "XML", "INDEX");
    tokens.expect("DATA");
    tokens.acceptAny("LOW_PRIORITY", "CONCURRENT");
    boolean local = tokens.accept("LOCAL");
    tokens.expect("INFILE");
    String file = tokens.string();
    boolean replace = tokens.accept("REPLACE");
    boolean ignore = !replace && tokens.accept("IGNORE");
    tokens.expect("INTO", "TABLE");
    TableName table = tokens.tableName();
    List<String> partitions = PartitionParser.selection(tokens);
    Dml.FileFormat format = fileFormat(true);
    List<Expr> columns = tokens.at('(') ? tokens.arguments(this::loadedColumn) : List.of();
    return new Dml.LoadData(
        file,
        local,
        ignore,
        replace,
        table,
        format,
        columns,
        tokens.accept("SET") ? assignments() : List.of(),
        partitions);
  }

  private Expr loadedColumn() {
    return tokens.at('@') ? parser.operands.userVariable() : parser.operands.columnName();
  }

  Dml.FileFormat fileFormat(boolean reading) {
    String characterSet = TypeParser.acceptCharacterSet(tokens) ? tokens.lowerCaseName() : null;
    Map<String, String> fields =
        tokens.acceptAny("FIELDS", "COLUMNS")
            ? separators("TERMINATED", "ENCLOSED", "ESCAPED")
            : Map.of();
    Map<String, String> lines =
        tokens.accept("LINES") ? separators("STARTING", "TERMINATED") : Map.of();
    long ignoredLines = 0;
    if (reading && tokens.accept("IGNORE")) {
      ignoredLines = tokens.integer();
      tokens.require(tokens.acceptAny("LINES", "ROWS"));
    }
    String enclosure = fields.getOrDefault("ENCLOSED", "");
    String escape =
        fields.getOrDefault("ESCAPED", tokens.options().noBackslashEscapes() ? "" : "\\");
    if (enclosure.length() > 1 || escape.length() > 1) {
      throw new SqlException(ErrorCode.WRONG_FIELD_TERMINATORS);
    }
    return new Dml.FileFormat(
        fields.getOrDefault("TERMINATED", "\t"),
        enclosure,
        fields.containsKey("OPTIONALLY"),
        escape,
        lines.getOrDefault("STARTING", ""),
        lines.getOrDefault("TERMINATED", "\n"),
        ignoredLines,
        characterSet);
  }

  /** One or more of {@code keyword BY 'text'}. */
  private Map<String, String> separators(String... keywords) {
    Map<String, String> found = new HashMap<>();
    do {
      if (tokens.accept("OPTIONALLY")) {
        tokens.require(tokens.at("ENCLOSED"));
        found.put("OPTIONALLY", "");
      }
      tokens.require(tokens.atAny(keywords));
      String keyword = tokens.nextWord();
      tokens.expect("BY");
      boolean hex = tokens.kind() == TokenKind.HEX;
      found.put(keyword, hex ? new String(tokens.value(), UTF_8) : tokens.string());
    } while (tokens.atAny(keywords) || tokens.at("OPTIONALLY"));
    return found;
  }
}
