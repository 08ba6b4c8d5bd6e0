package dev.quarry.parser.ast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface Expr {
  /**
   * A literal. A minus sign before a number is a call of {@code negate}.
   *
   * @param value the digits of a number, or the bytes of a string with its escapes undone. Never to
   *     be changed
   * @param characterSet the introducer, as in {@code _binary 'x'}, in lower case
   * @param position the offset of the literal's token in the source
   */
  @SuppressWarnings("ArrayRecordComponent") // strings may not be UTF-8, and are never compared
  record Literal(LiteralKind kind, byte[] value, @Nullable String characterSet, int position)
      implements Expr {
    public String text() {
      return new String(value, UTF_8);
    }
  }

  /** A {@code ?}, numbered from zero. */
  record Marker(int index) implements Expr {}

  /** A column, or an alias from the select list. */
  record Name(@Nullable String database, @Nullable String table, String column) implements Expr {
    @Override
    public String toString() {
      return (database == null ? "" : database + ".") + (table == null ? "" : table + ".") + column;
    }
  }

  /** A variable of the stored program that the statement is in. */
  record Local(int slot, String name) implements Expr {}

  /** A value as a variable of that type and name holds it. The engine makes these. */
  record Stored(Expr value, String name, SqlType type) implements Expr {}

  /** A call of a stored function that names its database. */
  record StoredCall(TableName function, List<Expr> arguments) implements Expr {}

  /** {@code @name}, in lower case. */
  record UserVariable(String name) implements Expr {}

  /** {@code @@name}, in lower case. */
  record SystemVariable(VariableScope scope, String name) implements Expr {}

  /**
   * A scalar function or an operator, by its lower-case name. Special syntax arrives as the plain
   * call that it stands for: {@code a IS NOT NULL} is {@code not(isnull(a))}. AND and OR take any
   * number of arguments.
   *
   * @param spelling the name as written, if this is a plain call and so may mean a stored function
   */
  record Operation(String name, List<Expr> arguments, @Nullable String spelling) implements Expr {
    public Operation(String name, List<Expr> arguments) {
      this(name, arguments, null);
    }

    public Operation(String name, Expr... arguments) {
      this(name, List.of(arguments));
    }
  }

  /** An aggregate function by its lower-case name. {@code COUNT(*)} has no arguments. */
  record Aggregate(String name, boolean distinct, List<Expr> arguments) implements Expr {}

  /** GROUP_CONCAT. */
  record GroupConcat(
      boolean distinct, List<Expr> values, List<Query.Order> orderBy, Literal separator)
      implements Expr {}

  /**
   * An {@link Aggregate}, or a window function as an {@link Operation}, with OVER.
   *
   * @param byName whether the window was named without parentheses, which takes its frame too
   */
  record Windowed(Expr call, WindowSpec window, boolean byName) implements Expr {}

  /** MATCH ... AGAINST. */
  record Match(List<Name> columns, Expr query, SearchMode mode) implements Expr {}

  /** How MATCH reads its query. */
  enum SearchMode {
    NATURAL_LANGUAGE,
    BOOLEAN,
    QUERY_EXPANSION
  }

  /** JSON_VALUE. */
  record JsonValue(Expr document, JsonColumn.AtPath column) implements Expr {}

  /** {@code @name := value}. */
  record Assignment(String name, Expr value) implements Expr {}

  /** {@code value BETWEEN low AND high}. */
  record Between(Expr value, Expr low, Expr high) implements Expr {}

  /** {@code value IN (list)}. */
  record InList(Expr value, List<Expr> list) implements Expr {}

  /** CASE, with one result for each condition. With an operand, conditions are values. */
  record Case(
      @Nullable Expr operand, List<Expr> conditions, List<Expr> results, @Nullable Expr otherwise)
      implements Expr {}

  /** CAST, CONVERT or the BINARY operator; {@code using} if it was written as CONVERT ... USING. */
  record Cast(Expr value, DataType type, boolean using) implements Expr {
    /** The operation that wraps the cast in {@code CAST(x AS type ARRAY)}. */
    public static final String TO_ARRAY = "as array";

    /** The operation that wraps the conversion in {@code CHAR(codes USING set)}. */
    public static final String CHAR_USING = "char using";

    /** The cast within such an operation, or null for any other expression. */
    public static @Nullable Cast toArrayIn(Expr expression) {
      return expression instanceof Operation call && call.name().equals(TO_ARRAY)
          ? (Cast) call.arguments().get(0)
          : null;
    }

    public Cast(Expr value, DataType type) {
      this(value, type, false);
    }
  }

  /** {@code value COLLATE collation}. */
  record Collate(Expr value, String collation) implements Expr {}

  /** A date plus or minus an INTERVAL, whose unit is in upper case. */
  record DateAdd(Expr date, Expr amount, String unit, boolean subtract) implements Expr {}

  /** {@code EXTRACT(unit FROM value)}, with the unit in upper case. */
  record Extract(String unit, Expr value) implements Expr {}

  /** {@code (a, b)}. */
  record Row(List<Expr> values) implements Expr {}

  /** A query in parentheses, used as a value. */
  record Subquery(Query query) implements Expr {}

  /** {@code EXISTS (query)}. */
  record Exists(Query query) implements Expr {}

  /** A comparison with ANY or ALL rows of a query. IN is {@code = ANY}. */
  record Quantified(Expr value, String comparison, boolean all, Query query) implements Expr {}

  /** {@code DEFAULT(column)}, or the bare word where a value is assigned. */
  record Default(@Nullable Name column) implements Expr {}

  /** {@code VALUES(column)} in ON DUPLICATE KEY UPDATE. */
  record InsertedValue(Name column) implements Expr {}
}
