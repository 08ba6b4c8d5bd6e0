package dev.quarry.engine.ddl.text;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.token.ParserOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** An expression of a table's definition: its canonical SQL, and what it is made of. */
public final class StoredExpression extends ExpressionText {
  private final Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Expr> parts = new ArrayList<>();
  private final UnaryOperator<String> spelling;
  private final String sql;

  public StoredExpression(Expr expression) {
    this(expression, UnaryOperator.identity());
  }

  private StoredExpression(Expr expression, UnaryOperator<String> spelling) {
    this.spelling = spelling;
    sql = print(expression);
  }

  /** Canonical SQL, with each column's name spelled in another way. */
  static String respelled(String sql, UnaryOperator<String> spelling) {
    return new StoredExpression(Parser.parseExpression(sql, ParserOptions.DEFAULT), spelling).sql;
  }

  public static StoredExpression parse(String sql) {
    return new StoredExpression(Parser.parseExpression(sql, ParserOptions.DEFAULT));
  }

  public String sql() {
    return sql;
  }

  /** The names that it reads, which compare without regard to case. */
  public Set<String> columns() {
    return columns;
  }

  /** Whether it has DEFAULT(column), and so may change its value with any change to the table. */
  public boolean readsDefaults() {
    return parts.stream().anyMatch(Expr.Default.class::isInstance);
  }

  /** Itself and the expressions within it, in the order written. */
  public List<Expr> parts() {
    return parts;
  }

  @Override
  String print(Expr expression) {
    parts.add(expression);
    return super.print(expression);
  }

  @Override
  String name(Expr.Name name) {
    columns.add(name.column());
    return SchemaName.quote(spelling.apply(name.column()));
  }

  @Override
  String introducer() {
    return "_utf8mb4";
  }

  /** No definition may hold such a part, and {@link #parts} lets the caller say why. */
  @Override
  String other(Expr expression) {
    return "NULL";
  }
}
