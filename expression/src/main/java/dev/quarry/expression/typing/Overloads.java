package dev.quarry.expression.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import com.google.common.primitives.Ints;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.FunctionRegistry;
import dev.quarry.expression.function.Overload;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Types;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.text.Collation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Chooses among the overloads of a declared function, and converts the arguments for it. */
final class Overloads {
  private static final Set<String> KEEPING_SCALE = Set.of("+", "-", "*", "/", "%", "negate", "abs");

  /** Unlike the binary operators, these take a date, a time or a bit literal as a DOUBLE. */
  private static final Set<String> OF_ONE_NUMBER =
      Set.of("abs", "ceil", "ceiling", "floor", "negate", "round", "truncate");

  /**
   * In strict mode MySQL takes every function that makes a string for nullable, and these always.
   */
  private static final Set<String> ALWAYS_NULLABLE_TEXTS =
      Set.of(
          "aes_decrypt",
          "aes_encrypt",
          "conv",
          "date_format",
          "dayname",
          "elt",
          "from_base64",
          "get_format",
          "inet6_aton",
          "inet6_ntoa",
          "inet_ntoa",
          "monthname",
          "time_format",
          "uncompress",
          "unhex");

  /** Each function's overloads, from the narrowest first argument to the widest. */
  private static final Map<String, List<Overload>> IN_ORDER = new ConcurrentHashMap<>();

  private static final Supplier<Set<String>> MYSQL_FUNCTIONS =
      Suppliers.memoize(Overloads::readMySqlFunctions);

  private static final int[] NOWHERE = {};

  private Overloads() {}

  static Expression call(String name, List<Expression> arguments) {
    if (!arguments.isEmpty()
        && (arguments.get(0).type().kind().isTemporal()
            || Types.isBitLiteral(arguments.get(0).type()))
        && OF_ONE_NUMBER.contains(name)) {
      List<Expression> numbers = new ArrayList<>(arguments);
      numbers.set(0, Casts.implicit(arguments.get(0), SqlType.DOUBLE));
      return call(name, numbers);
    }
    Overload overload = choose(name, arguments);
    List<Expression> converted = new ArrayList<>(arguments.size());
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(convert(arguments.get(i), overload.argument(i)));
    }
    alignScales(overload, converted);
    unifyCollations(overload, arguments, converted);
    SqlType type = withFixedScale(overload, overload.returns().of(converted), arguments);
    Expression call =
        new FunctionCall(
            overload, converted, ResultLengths.apply(overload.name(), arguments, type));
    boolean smallWhole =
        overload.returns() == Returns.WHOLE && type.precision() <= Decimals.LONG_DIGITS;
    return smallWhole ? Casts.implicit(call, SqlType.BIGINT) : call;
  }

  /**
   * Arithmetic on FLOAT(M,D) and DOUBLE(M,D) is shown with as many fraction digits as its operands.
   */
  private static SqlType withFixedScale(
      Overload overload, SqlType type, List<Expression> arguments) {
    if (type.kind() != TypeKind.DOUBLE || !KEEPING_SCALE.contains(overload.name())) {
      return type;
    }
    int scale =
        Lists.max(arguments, argument -> Types.asNumber(argument.type()).scale())
            + (overload.name().equals("/") ? Returns.DIVISION_DIGITS : 0);
    return Types.floatingPoint(scale);
  }

  private static Overload choose(String name, List<Expression> arguments) {
    List<Overload> overloads = IN_ORDER.computeIfAbsent(name, Overloads::inOrder);
    Overload widest = null;
    for (int i = 0; i < overloads.size(); i++) {
      if (overloads.get(i).takes(arguments.size())) {
        widest = overloads.get(i);
        if (fits(widest, arguments)) {
          break;
        }
      }
    }
    if (widest == null) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    return widest;
  }

  private static List<Overload> inOrder(String name) {
    List<Overload> overloads = new ArrayList<>(FunctionRegistry.byName(name));
    if (overloads.isEmpty()) {
      throw isMySqlFunction(name)
          ? SqlException.notSupported("the function " + name)
          : new SqlException(ErrorCode.DOES_NOT_EXIST, "FUNCTION", name);
    }
    overloads.sort(
        Comparator.comparing(each -> each.takes(0) ? Argument.CONDITION : each.argument(0)));
    return overloads;
  }

  private static boolean fits(Overload overload, List<Expression> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (!overload.argument(i).fits(arguments.get(i).type())) {
        return false;
      }
    }
    return true;
  }

  static boolean isMySqlFunction(String name) {
    return MYSQL_FUNCTIONS.get().contains(name);
  }

  private static Set<String> readMySqlFunctions() {
    try {
      return Set.copyOf(
          Resources.readLines(
              Resources.getResource(Overloads.class, "mysql-functions.txt"), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Expression convert(Expression value, Argument wanted) {
    return switch (wanted) {
      case CONDITION -> Functions.condition(value);
      case LONG -> value;
      case SIGNED, INTEGER, ROUNDED -> Casts.toInteger(value);
      case COUNT -> Casts.toCount(value);
      case DIGITS -> ConstantFolder.fold(Casts.toCount(value));
      case DECIMAL, ALIGNED -> Casts.toDecimal(value);
      case DOUBLE -> Casts.implicit(value, SqlType.DOUBLE);
      case STRING, PART, TEXT -> Casts.toText(value);
      case BYTES -> Casts.toBytes(value);
      case DATE -> Casts.implicit(value, SqlType.DATE);
      case DATETIME ->
          Casts.implicit(value, SqlType.time(TypeKind.DATETIME, TimeCalls.fractionDigits(value)));
      case TIME ->
          Casts.implicit(value, SqlType.time(TypeKind.TIME, TimeCalls.fractionDigits(value)));
    };
  }

  private static void alignScales(Overload overload, List<Expression> arguments) {
    if (!overload.declares(Argument.ALIGNED)) {
      return;
    }
    int scale = 0;
    for (int i = 0; i < arguments.size(); i++) {
      if (overload.argument(i) == Argument.ALIGNED) {
        scale = Math.max(scale, arguments.get(i).type().workingScale());
      }
    }
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i);
      if (overload.argument(i) == Argument.ALIGNED) {
        arguments.set(i, Casts.implicit(argument, argument.type().withWorkingScale(scale)));
      }
    }
  }

  private static void unifyCollations(
      Overload overload, List<Expression> given, List<Expression> arguments) {
    int[] strings = positionsOf(Argument.STRING, overload, arguments.size());
    int[] parts = positionsOf(Argument.PART, overload, arguments.size());
    if (strings.length + parts.length < 2) {
      return;
    }
    List<Expression> deciding = Arrays.stream(strings).mapToObj(given::get).toList();
    if (!Lists.anyMatch(
        deciding,
        value ->
            value.type().kind().hasCollation()
                || value.type().kind() == TypeKind.JSON
                || value.type().kind() == TypeKind.BIT)) {
      // The text of a number has no collation to keep.
      deciding = Arrays.stream(Ints.concat(strings, parts)).mapToObj(given::get).toList();
    }
    boolean compares = overload.returns() == Returns.BOOLEAN || overload.returns() == Returns.INT;
    Collation collation =
        compares
            ? Collations.common(deciding, overload.name())
            : Collations.ofResult(deciding, overload.name());
    for (int i : Ints.concat(strings, parts)) {
      Expression argument = arguments.get(i);
      arguments.set(i, Casts.implicit(argument, argument.type().withCollation(collation)));
    }
  }

  private static int[] positionsOf(Argument kind, Overload overload, int count) {
    return overload.declares(kind)
        ? IntStream.range(0, count).filter(i -> overload.argument(i) == kind).toArray()
        : NOWHERE;
  }

  /** Whether MySQL reckons with a NULL from a function, whatever its arguments. */
  static boolean isDeclaredNullable(Overload overload, boolean strict) {
    if (overload.returns().isText()) {
      return (strict && !overload.name().equals("make_set"))
          || ALWAYS_NULLABLE_TEXTS.contains(overload.name());
    }
    boolean readsTime = overload.takes(1) && overload.argument(0).compareTo(Argument.DATE) >= 0;
    return readsTime
        || overload.returns() == Returns.FINEST_TIME
        || overload.has(ScalarFunction.Trait.MAY_RETURN_NULL);
  }
}
