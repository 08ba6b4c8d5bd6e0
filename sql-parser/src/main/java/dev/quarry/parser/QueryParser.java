package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.ast.WindowSpec;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses SELECT, set operations and WITH. */
final class QueryParser {
  private final Parser parser;
  private final Tokens tokens;
  private int subqueryDepth;
  private List<Expr> into = List.of();
  private Invocation.@Nullable Outfile outfile;
  private boolean countsRows;

  /** Some options may be given only to the first SELECT of a statement. */
  private boolean pastFirstSelect;

  QueryParser(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  /** Whether a word that can only start a query comes next. */
  boolean atQuery() {
    return tokens.atAny("SELECT", "WITH", "TABLE")
        || (tokens.at("VALUES") && tokens.peek(1).is("ROW"));
  }

  Query query() {
    int outside = parser.nesting.enter();
    subqueryDepth++;
    Query query = queryAfter(with());
    subqueryDepth--;
    parser.nesting.leave(outside);
    return query;
  }

  Query parenthesized() {
    tokens.expect('(');
    Query query = query();
    tokens.expect(')');
    return query;
  }

  /** The definitions of a WITH clause, if one comes next. */
  List<Query.CommonTable> with() {
    if (!tokens.accept("WITH")) {
      return List.of();
    }
    boolean recursive = tokens.accept("RECURSIVE");
    return tokens.list(() -> commonTable(recursive));
  }

  private Query.CommonTable commonTable(boolean recursive) {
    String name = tokens.objectName();
    List<String> columns = tokens.optionalNames();
    tokens.expect("AS");
    boolean wasPast = pastFirstSelect;
    pastFirstSelect = true;
    Query query = parenthesized();
    pastFirstSelect = wasPast;
    return new Query.CommonTable(name, columns, query, recursive);
  }

  Query queryAfter(List<Query.CommonTable> with) {
    Query query = continueFrom(operand());
    return with.isEmpty() ? query : new Query.With(with, query);
  }

  /** Reads the rest of a query whose first operand has been read. */
  Query continueFrom(Query first) {
    Query query = setOperations(first, false);
    List<Query.Order> orderBy = orderBy(true);
    Query.Limit limit = limit();
    if (limit != null && tokens.accept("BY")) {
      query =
          limitedBy(
              query,
              orderBy,
              new Query.LimitBy(limit, tokens.list(parser.expressions::expression)));
      orderBy = List.of();
      limit = limit();
    }
    into();
    Query.Locking locking = locking();
    into();
    if (orderBy.isEmpty() && limit == null && locking == null) {
      return query;
    }
    if (query instanceof Query.Select select
        && select.limit() == null
        && (orderBy.isEmpty()
            || (select.orderBy().isEmpty() && select.reporting().limitBy() == null))) {
      return select.withEnding(
          orderBy.isEmpty() ? select.orderBy() : orderBy,
          limit,
          locking == null ? select.locking() : locking);
    }
    Query locked = locking == null ? query : lockingLast(query, locking);
    return orderBy.isEmpty() && limit == null ? locked : new Query.Ordered(locked, orderBy, limit);
  }

  private static Query limitedBy(Query query, List<Query.Order> orderBy, Query.LimitBy limitBy) {
    if (query instanceof Query.Select select
        && select.limit() == null
        && select.orderBy().isEmpty()
        && select.reporting().limitBy() == null) {
      return select.withEnding(orderBy, null, select.locking()).withLimitBy(limitBy);
    }
    throw SqlException.notSupported("LIMIT BY after a compound query");
  }

  /** A locking clause after a compound query belongs to its last SELECT. */
  private static Query lockingLast(Query query, Query.Locking locking) {
    if (query instanceof Query.Select select) {
      return select.withEnding(select.orderBy(), select.limit(), locking);
    } else if (query instanceof Query.With with) {
      return new Query.With(with.tables(), lockingLast(with.query(), locking));
    } else if (query instanceof Query.Ordered ordered) {
      return new Query.Ordered(
          lockingLast(ordered.query(), locking), ordered.orderBy(), ordered.limit());
    }
    Query.SetOperation operation = (Query.SetOperation) query;
    List<Query> operands = new ArrayList<>(operation.operands());
    operands.add(lockingLast(operands.remove(operands.size() - 1), locking));
    return new Query.SetOperation(operation.operator(), operation.all(), List.copyOf(operands));
  }

  /** Reads a chain of INTERSECT, which binds tighter, or one of UNION and EXCEPT. */
  private Query setOperations(Query first, boolean intersections) {
    Query left = intersections ? first : setOperations(first, true);
    while (intersections ? tokens.at("INTERSECT") : tokens.atAny("UNION", "EXCEPT")) {
      parser.nesting.wrap();
      String operator = tokens.word();
      boolean all = tokens.peek(1).is("ALL");
      List<Query> operands = new ArrayList<>(List.of(left));
      while (tokens.at(operator) && tokens.peek(1).is("ALL") == all) {
        if (subqueryDepth == 0 && hasInto()) {
          throw new SqlException(ErrorCode.MISPLACED_INTO);
        }
        tokens.advance();
        tokens.acceptAny("ALL", "DISTINCT");
        int outside = parser.nesting.enter();
        operands.add(intersections ? operand() : setOperations(operand(), true));
        parser.nesting.leave(outside);
      }
      left =
          new Query.SetOperation(Query.SetOperator.valueOf(operator), all, List.copyOf(operands));
    }
    return left;
  }

  private Query operand() {
    if (tokens.accept("TABLE")) {
      return Query.Select.of(
          List.of(new Query.Star(null)), new TableReference.Named(tokens.tableName(), null));
    }
    if (tokens.accept("VALUES")) {
      List<Query.Select> rows = tokens.list(this::row);
      for (int i = 1; i < rows.size(); i++) {
        if (rows.get(i).items().size() != rows.get(0).items().size()) {
          throw new SqlException(ErrorCode.WRONG_VALUE_COUNT_ON_ROW, i + 1);
        }
      }
      return new Query.Ordered(
          rows.size() == 1
              ? rows.get(0)
              : new Query.SetOperation(Query.SetOperator.UNION, true, List.copyOf(rows)),
          List.of(),
          null);
    }
    if (!tokens.at('(')) {
      return select();
    }
    // Parentheses around an operand do not make it a subquery.
    subqueryDepth--;
    Query inner = parenthesized();
    subqueryDepth++;
    return inner;
  }

  private Query.Select row() {
    tokens.expect("ROW");
    List<Query.Item> items = new ArrayList<>();
    for (Expr value : tokens.arguments(parser.expressions::expressionOrDefault)) {
      if (value instanceof Expr.Default word && word.column() == null) {
        throw new SqlException(ErrorCode.DEFAULT_IN_VALUES);
      }
      items.add(new Query.Value(value, "column_" + items.size(), ""));
    }
    if (items.isEmpty()) {
      throw new SqlException(ErrorCode.EMPTY_VALUES_ROW);
    }
    return Query.Select.of(items, null);
  }

  private void into() {
    if (!tokens.at("INTO")) {
      return;
    } else if (subqueryDepth > 0 || hasInto()) {
      throw new SqlException(ErrorCode.MISPLACED_INTO);
    }
    tokens.advance();
    if (tokens.atAny("OUTFILE", "DUMPFILE")) {
      outfile = new FileParser(parser).outfile();
      return;
    }
    into = tokens.list(parser.operands::target);
  }

  private boolean hasInto() {
    return outfile != null || !into.isEmpty();
  }

  /** Adds to a whole statement what its query has said about the result. */
  Statement finish(Statement statement) {
    if (!hasInto() && !countsRows) {
      return statement;
    } else if (!(statement instanceof Query query)) {
      throw !hasInto()
          ? SqlException.notSupported("SQL_CALC_FOUND_ROWS outside a query")
          : new SqlException(ErrorCode.MISPLACED_INTO);
    } else if (countsRows && hasInto()) {
      throw SqlException.notSupported("SQL_CALC_FOUND_ROWS with INTO");
    } else if (outfile != null) {
      return new Invocation.Export(query, outfile);
    } else {
      return into.isEmpty()
          ? new Invocation.CountedSelect(query)
          : new Invocation.SelectInto(query, into);
    }
  }

  private Query select() {
    tokens.expect("SELECT");
    boolean distinct = selectOptions();
    pastFirstSelect = true;
    List<Query.Item> items = new ArrayList<>();
    do {
      items.add(items.isEmpty() && tokens.accept('*') ? new Query.Star(null) : item());
    } while (tokens.accept(','));
    into();
    TableReference from =
        tokens.accept("FROM") && !tokens.accept("DUAL") ? new FromParser(parser).tables() : null;
    Expr where = parser.expressions.after("WHERE");
    ReportParser.GroupBy groups = ReportParser.GroupBy.NONE;
    if (tokens.accept("GROUP")) {
      tokens.expect("BY");
      groups = new ReportParser(parser).groupBy();
    }
    Expr having = parser.expressions.after("HAVING");
    List<WindowSpec.Named> windows = new WindowParser(parser).definitions();
    Expr qualify = parser.expressions.after("QUALIFY");
    return new Query.Select(
        distinct,
        List.copyOf(items),
        from,
        where,
        groups.keys(),
        groups.rollup(),
        having,
        windows,
        List.of(),
        null,
        null,
        qualify == null && groups.sets().isEmpty()
            ? Query.Reporting.NONE
            : new Query.Reporting(groups.sets(), groups.totals(), qualify, null));
  }

  /** Skips the options that only advise the optimiser, and says whether DISTINCT was among them. */
  private boolean selectOptions() {
    boolean distinct = false;
    boolean all = false;
    while (true) {
      switch (tokens.word()) {
        case "DISTINCT", "DISTINCTROW" -> distinct = true;
        case "ALL" -> all = true;
        case "STRAIGHT_JOIN", "SQL_SMALL_RESULT", "SQL_BIG_RESULT", "SQL_NO_CACHE" -> {}
        case "HIGH_PRIORITY", "SQL_BUFFER_RESULT" -> requireFirstSelect();
        case "SQL_CALC_FOUND_ROWS" -> {
          requireFirstSelect();
          countsRows = true;
        }
        default -> {
          if (all && distinct) {
            throw new SqlException(ErrorCode.WRONG_USAGE, "ALL", "DISTINCT");
          }
          return distinct;
        }
      }
      tokens.advance();
    }
  }

  private void requireFirstSelect() {
    if (pastFirstSelect) {
      throw new SqlException(ErrorCode.MISPLACED_OPTION, tokens.word());
    }
  }

  Query.Item item() {
    tokens.footprint.addColumn();
    if (tokens.atName() && tokens.peek(1).isSymbol('.')) {
      boolean qualified = tokens.peek(3).isSymbol('.');
      if (tokens.peek(qualified ? 4 : 2).isSymbol('*')) {
        TableName table = qualified ? tokens.tableName() : new TableName(null, tokens.objectName());
        tokens.expect(".", "*");
        return new Query.Star(table);
      }
    }
    int start = tokens.position();
    // Adjacent strings are one value, but are labelled by the first alone.
    boolean joinsStrings =
        tokens.kind() == TokenKind.STRING && tokens.peek(1).kind() == TokenKind.STRING;
    String firstString = joinsStrings ? new String(tokens.peekValue(), UTF_8) : null;
    Expr expression = parser.expressions.expression();
    String text = tokens.textFrom(start);
    String alias = expression instanceof Expr.Literal ? firstString : null;
    if (tokens.accept("AS") || tokens.atName() || tokens.kind() == TokenKind.STRING) {
      alias = tokens.kind() == TokenKind.STRING ? tokens.string() : tokens.name();
    }
    return new Query.Value(expression, alias, text);
  }

  List<Query.Order> orderBy() {
    return orderBy(false);
  }

  private List<Query.Order> orderBy(boolean mayFill) {
    if (!tokens.accept("ORDER")) {
      return List.of();
    }
    tokens.expect("BY");
    return tokens.list(
        () ->
            new Query.Order(
                parser.expressions.expression(),
                descending(),
                mayFill && tokens.at("WITH") ? new ReportParser(parser).fill() : null));
  }

  boolean descending() {
    return !tokens.accept("ASC") && tokens.accept("DESC");
  }

  Query.@Nullable Limit limit() {
    if (!tokens.accept("LIMIT")) {
      return null;
    }
    Expr first = rowCount();
    if (tokens.accept(',')) {
      return new Query.Limit(rowCount(), first);
    }
    return new Query.Limit(first, tokens.accept("OFFSET") ? rowCount() : null);
  }

  Expr rowCount() {
    if (tokens.atName()) {
      Expr.Local count = parser.operands.local();
      requireNonNull(parser.program).checkIsInteger(count);
      return count;
    }
    tokens.require(
        tokens.kind() == TokenKind.INTEGER
            ? new BigInteger(new String(tokens.peekValue(), UTF_8)).bitLength() <= Long.SIZE
            : tokens.at('?'));
    return parser.operands.operand();
  }

  private Query.@Nullable Locking locking() {
    List<Query.LockingClause> clauses = new ArrayList<>();
    while (tokens.atAny("LOCK", "FOR")) {
      clauses.add(lockingClause());
    }
    return clauses.isEmpty() ? null : new Query.Locking(clauses);
  }

  private Query.LockingClause lockingClause() {
    if (tokens.accept("LOCK")) {
      tokens.expect("IN", "SHARE", "MODE");
      return new Query.LockingClause(false, List.of(), Query.WhenLocked.WAIT);
    }
    tokens.expect("FOR");
    boolean exclusive = tokens.at("UPDATE");
    tokens.expect(exclusive ? "UPDATE" : "SHARE");
    List<TableName> tables = tokens.accept("OF") ? tokens.list(tokens::tableName) : List.of();
    Query.WhenLocked whenLocked = Query.WhenLocked.WAIT;
    if (tokens.accept("NOWAIT")) {
      whenLocked = Query.WhenLocked.NOWAIT;
    } else if (tokens.accept("SKIP", "LOCKED")) {
      whenLocked = Query.WhenLocked.SKIP_LOCKED;
    }
    return new Query.LockingClause(exclusive, tables, whenLocked);
  }
}
