package dev.quarry.expression.typing;

import dev.quarry.expression.Coercibility;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.SpecialForm.Form;
import dev.quarry.expression.UserVariables;
import dev.quarry.expression.function.FunctionRegistry;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.cast.NumberCastsLoops;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.expression.function.json.ArrayElements;
import dev.quarry.expression.function.logic.ExtremesLoops;
import dev.quarry.expression.function.number.IntegerArithmeticLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.Collation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one way to build expressions: inserts every conversion and gives MySQL's result type. */
public final class Functions {
  private Functions() {}

  public static Expression call(String name, Expression... arguments) {
    return call(name, List.of(arguments));
  }

  /** An operator or a function, by its lower-case name. */
  public static Expression call(String name, List<Expression> arguments) {
    return switch (name) {
      case "=", "<>", "<", "<=", ">", ">=", "<=>" ->
          Comparing.compare(name, exactly(2, name, arguments).get(0), arguments.get(1));
      case "and" -> new SpecialForm(Form.AND, conditions(arguments), SqlType.BOOLEAN);
      case "or" -> new SpecialForm(Form.OR, conditions(arguments), SqlType.BOOLEAN);
      case "isnull" -> new SpecialForm(Form.IS_NULL, exactly(1, name, arguments), SqlType.BOOLEAN);
      case "istrue" -> orFalse(call("not", call("not", arguments)));
      case "isfalse" -> orFalse(call("not", arguments));
      case "if" ->
          caseWhen(
              exactly(3, name, arguments).subList(0, 1), arguments.subList(1, 2), arguments.get(2));
      case "ifnull" -> coalesce(exactly(2, name, arguments));
      case "coalesce" -> coalesce(atLeast(1, name, arguments));
      case "nullif" -> nullIf(exactly(2, name, arguments).get(0), arguments.get(1));
      case "greatest", "least" -> extreme(name.equals("greatest"), atLeast(2, name, arguments));
      case "&", "|", "^", "~", "<<", ">>", "bit_count" -> BitOperations.call(name, arguments);

      case "as array" -> throw ArrayElements.misplacedCast();
      case "as variable" -> UserVariables.stored(arguments.get(0));
      case "negate" -> negate(exactly(1, name, arguments).get(0));
      case "adddate", "subdate" ->
          dateAdd(
              exactly(2, name, arguments).get(0), arguments.get(1), "DAY", name.equals("subdate"));
      default ->
          JsonCalls.NAMES.contains(name)
              ? JsonCalls.call(name, arguments)
              : SpecialCalls.call(name, arguments);
    };
  }

  /** Whether MySQL has a function of that lower-case name, which then hides a stored one. */
  public static boolean isBuiltIn(String name) {
    return Overloads.isMySqlFunction(name);
  }

  /** Whether MySQL declares a function's result nullable even if no argument is. */
  public static boolean isDeclaredNullable(String name, boolean strict) {
    return switch (name) {
      case "addtime",
          "subtime",
          "timediff",
          "date",
          "timestamp",
          "str_to_date",
          "weekofyear",
          "bin",
          "oct",
          "nullif" ->
          true;
      case "charset", "collation" -> strict;
      default ->
          JsonCalls.NAMES.contains(name)
              || name.startsWith("st_")
              || Lists.anyMatch(
                  FunctionRegistry.byName(name),
                  overload -> Overloads.isDeclaredNullable(overload, strict));
    };
  }

  /** {@code left - right} under NO_UNSIGNED_SUBTRACTION. */
  public static Expression signedDifference(List<Expression> operands) {
    Expression difference = call("-", operands);
    SqlType type = difference.type();
    return type.kind().isInteger() && type.unsigned()
        ? new FunctionCall(
            IntegerArithmeticLoops.subtractAsSigned(), difference.arguments(), SqlType.BIGINT)
        : difference;
  }

  public static Expression between(Expression value, Expression low, Expression high) {
    // Strings are compared in one way with both bounds.
    boolean mixed =
        value.type().kind().hasCollation()
            && (low.type().kind().hasCollation() != high.type().kind().hasCollation()
                || low.type().collation() != high.type().collation());
    List<Expression> all =
        mixed ? comparable(List.of(value, low, high)) : List.of(value, low, high);
    return call(
        "and",
        Comparing.bound(">=", all.get(0), all.get(1)),
        Comparing.bound("<=", all.get(0), all.get(2)));
  }

  public static Expression in(Expression value, List<Expression> list) {
    return Comparing.in(value, list);
  }

  public static Expression caseWhen(
      List<Expression> conditions, List<Expression> results, @Nullable Expression otherwise) {
    List<Expression> outcomes = new ArrayList<>(results);
    outcomes.add(otherwise == null ? Constant.NULL : otherwise);
    SqlType type = CommonTypes.ofChoice(outcomes);
    List<Expression> arguments = new ArrayList<>();
    for (int i = 0; i < outcomes.size(); i++) {
      if (i < conditions.size()) {
        arguments.add(condition(conditions.get(i)));
      }
      arguments.add(cast(outcomes.get(i), type));
    }
    return new SpecialForm(Form.CASE, arguments, type);
  }

  /** The expression as a truth value: a long that is zero for false. */
  public static Expression condition(Expression expression) {
    SqlType type = expression.type();
    if (type.representation() == Representation.LONG) {
      // The planner is to see a predicate through asPlainValue.
      return expression instanceof SpecialForm special
              && special.form() == Form.COALESCE
              && special.arguments().size() == 1
          ? special.arguments().get(0)
          : expression;
    }
    if (type.kind() == TypeKind.JSON) {
      return call("<>", expression, Constant.of(0));
    }
    return call("<>", cast(expression, Types.asNumber(type)), Constant.FALSE);
  }

  /** DATE_ADD or DATE_SUB, with the unit's name in any case. */
  public static Expression dateAdd(
      Expression date, Expression amount, String unit, boolean subtract) {
    return Intervals.add(date, amount, Intervals.unit(unit), subtract);
  }

  public static Expression extract(String unit, Expression value) {
    return Intervals.extract(Intervals.unit(unit), value);
  }

  /** An implicit conversion. Returns the expression itself if its values need no change. */
  public static Expression cast(Expression expression, SqlType type) {
    return Casts.implicit(expression, type);
  }

  /** SQL's CAST. For CHAR or BINARY with no length, give a type of the kind TEXT. */
  public static Expression explicitCast(Expression expression, SqlType type) {
    return Casts.explicit(expression, type);
  }

  /** {@code expression COLLATE name}. */
  public static Expression collate(Expression expression, String name) {
    return Collations.collate(expression, name);
  }

  /** The value, which JSON is to take for a number even if it is a predicate's. */
  public static Expression asPlainValue(Expression value) {
    if (value.type() != SqlType.BOOLEAN) {
      return value;
    }
    SqlType number = value.type().withLength(1);
    return value instanceof ColumnRef column
        ? new ColumnRef(
            column.id(), column.name(), number, column.nullable(), column.coercibility())
        : new SpecialForm(Form.COALESCE, List.of(value), number);
  }

  /** What is left of an expression without the COLLATE clauses around it. */
  public static Expression withoutCollate(Expression expression) {
    return Collations.withoutCollate(expression);
  }

  /** How firmly a column that holds these values holds on to its collation. */
  public static Coercibility coercibility(List<Expression> values) {
    return Collations.firmest(values);
  }

  /** Text that the server gives about itself or a session. */
  public static Expression systemText(Expression text) {
    return StringCastsLoops.systemConstant()
        .call(text.type().withCollation(Collation.UTF8MB3_GENERAL_CI), text);
  }

  /** A call whose text, if it made that from no string, has the connection's collation. */
  public static Expression inConnection(
      Expression call, List<Expression> arguments, Collation connection) {
    return Collations.ofConnection(call, arguments, connection);
  }

  /** Rounds a DECIMAL to the scale that it is shown with. */
  public static Expression settle(Expression expression) {
    SqlType type = expression.type();
    return type.kind() == TypeKind.DECIMAL
        ? cast(expression, type.withWorkingScale(type.scale()))
        : expression;
  }

  /** The expressions, converted to the one type in which MySQL compares them. */
  public static List<Expression> comparable(List<Expression> expressions) {
    return Comparing.comparable(expressions);
  }

  /** The type that holds all these values, as the result of UNION or CASE does. */
  public static SqlType commonType(List<Expression> expressions) {
    return CommonTypes.ofResults(expressions);
  }

  /** The type of a column of a set operation, whose strings must agree on a collation. */
  public static SqlType unionType(List<Expression> expressions) {
    SqlType type = commonType(expressions);
    if (type.kind().hasCollation() && Collations.firmest(expressions) == Coercibility.NONE) {
      throw new SqlException(
          ErrorCode.ILLEGAL_MIX_OF_MANY,
          expressions.stream()
              .map(each -> each.type().collation().sqlName())
              .distinct()
              .collect(Collectors.joining(", ", "(", ")")),
          "UNION");
    }
    return type;
  }

  /** Converts a value to be stored in a column. NULL stays NULL. */
  public static Expression assign(Expression expression, String columnName, SqlType columnType) {
    return Assigning.assign(expression, columnName, columnType);
  }

  private static List<Expression> conditions(List<Expression> expressions) {
    return Lists.map(expressions, Functions::condition);
  }

  /** MySQL gives a date or time that passes through it as a string. */
  private static Expression nullIf(Expression value, Expression unwanted) {
    Expression choice =
        caseWhen(List.of(call("=", value, unwanted)), List.of(Constant.NULL), value);
    SqlType type = choice.type();
    return type.kind().isTemporal()
        ? cast(choice, Types.asTemporalText(SqlType.varchar(type.length())))
        : choice;
  }

  private static Expression orFalse(Expression test) {
    return new SpecialForm(Form.COALESCE, List.of(test, Constant.FALSE), SqlType.BOOLEAN);
  }

  private static Expression coalesce(List<Expression> arguments) {
    SqlType type = CommonTypes.ofChoice(arguments);
    return new SpecialForm(Form.COALESCE, Casts.all(arguments, type), type);
  }

  /** The negative of an integer literal is a literal, of whichever type holds it. */
  private static Expression negate(Expression value) {
    if (value.type().kind().isInteger()
        && value instanceof Constant constant
        && constant.value() instanceof Long number) {
      BigDecimal negative = Integers.toDecimal(number, value.type().unsigned()).negate();
      return negative.signum() > 0
          ? Literals.decimal(negative.toString())
          : Literals.integer(negative.toString());
    }
    return Overloads.call("negate", List.of(value));
  }

  private static Expression extreme(boolean greatest, List<Expression> arguments) {
    if (Lists.anyMatch(arguments, argument -> argument.type().kind() == TypeKind.JSON)) {
      return extreme(greatest, Lists.map(arguments, Casts::toText));
    }
    SqlType result = CommonTypes.ofChoice(arguments);
    SqlType compared = result;
    List<Expression> temporals =
        Lists.filter(arguments, argument -> argument.type().kind().isTemporal());
    if (result.kind().isString()
        && Lists.anyMatch(temporals, argument -> argument.type().kind() != TypeKind.TIME)) {
      int digits = arguments.stream().mapToInt(TimeCalls::fractionDigits).max().orElseThrow();
      compared =
          commonType(temporals).kind() == TypeKind.DATE
              ? SqlType.DATE
              : SqlType.time(TypeKind.DATETIME, digits);
    } else if (result.kind().isString()) {
      Collations.common(arguments, greatest ? "greatest" : "least");
      if (!temporals.isEmpty()) {
        result = Types.asTemporalText(result);
        compared = result;
      }
    }
    Overload function =
        switch (compared.representation()) {
          case LONG -> greatest ? ExtremesLoops.greatestLong() : ExtremesLoops.leastLong();
          case DECIMAL -> greatest ? ExtremesLoops.greatestDecimal() : ExtremesLoops.leastDecimal();
          case DOUBLE -> greatest ? ExtremesLoops.greatestDouble() : ExtremesLoops.leastDouble();
          case BYTES -> greatest ? ExtremesLoops.greatestString() : ExtremesLoops.leastString();
        };
    SqlType type = compared;
    boolean datesAsText = type.kind().isTemporal() && result.kind().isString();
    List<Expression> values =
        Lists.map(
            arguments,
            value -> datesAsText ? Comparing.asTemporal(value, type) : cast(value, type));
    return cast(
        pairwise(function, values, type), datesAsText ? Types.asTemporalText(result) : result);
  }

  /** A balanced tree, so that many arguments do not make a deep expression. */
  private static Expression pairwise(Overload function, List<Expression> values, SqlType type) {
    int half = values.size() / 2;
    if (half == 0) {
      return values.get(0);
    }
    return function.call(
        type,
        pairwise(function, values.subList(0, half), type),
        pairwise(function, values.subList(half, values.size()), type));
  }

  private static List<Expression> exactly(int count, String name, List<Expression> arguments) {
    if (arguments.size() > count) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    return atLeast(count, name, arguments);
  }

  private static List<Expression> atLeast(int count, String name, List<Expression> arguments) {
    if (arguments.size() < count) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    return arguments;
  }

  /** The value as one of another type that holds it unchanged. */
  public static Expression retyped(Expression value, SqlType type) {
    return type.kind() == TypeKind.DECIMAL
        ? NumberCastsLoops.rescale().call(type, value)
        : Casts.relabel(value, type);
  }

  /** A value that stands in for a column, and so holds on to its collation as one does. */
  public static Expression asStored(Expression value) {
    return value.type().kind().isString()
        ? StringCastsLoops.stored().call(value.type(), value)
        : value;
  }

  /** A string that gives way to other collations as a literal does. */
  public static Expression asCoercible(Expression text) {
    return StringCastsLoops.coercible().call(text.type(), text);
  }

  /** A CHAR with spaces up to its full length. Any other value is left as it is. */
  public static Expression padded(Expression value) {
    SqlType type = value.type();
    return type.kind() == TypeKind.CHAR && type.collation() != Collation.BINARY
        ? Casts.relabel(call("rpad", value, Constant.of(type.length()), Constant.of(" ")), type)
        : value;
  }
}
