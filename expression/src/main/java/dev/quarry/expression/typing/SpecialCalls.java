package dev.quarry.expression.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.ConstantFolder;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.ServerFunctionsLoops;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.number.SeededRandomLoops;
import dev.quarry.expression.function.text.ListFunctionsLoops;
import dev.quarry.expression.function.text.Weights;
import dev.quarry.expression.function.text.WeightsLoops;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.SqlLocale;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The named functions that take more than a choice among overloads: defaults, rewriting, or types
 * of their own.
 */
final class SpecialCalls {
  private static final int ANY = Integer.MAX_VALUE;

  /** The most that MySQL reckons for the weights of one character. */
  private static final int WEIGHT_BYTES = 16;

  private static final Constant ZERO = Constant.of(0);
  private static final Constant ONE = Constant.of(1);
  private static final Constant EMPTY = Constant.of("");

  private record Rule(int fewest, int most, Function<List<Expression>, Expression> build) {}

  private static final Map<String, Rule> RULES =
      Map.ofEntries(
          rule("charset", 1, 1, a -> nameOf(a.get(0).type().collation().characterSet().sqlName())),
          rule("collation", 1, 1, a -> nameOf(a.get(0).type().collation().sqlName())),
          rule("coercibility", 1, 1, a -> Constant.of(Collations.coercibility(a.get(0)).number())),
          rule("addtime", 2, 2, a -> TimeCalls.add(a.get(0), a.get(1), false)),
          rule("subtime", 2, 2, a -> TimeCalls.add(a.get(0), a.get(1), true)),
          rule("timediff", 2, 2, a -> TimeCalls.difference(a.get(0), a.get(1))),
          rule("date", 1, 1, a -> Casts.explicit(a.get(0), SqlType.DATE)),
          rule("timestamp", 1, 2, TimeCalls::timestamp),
          rule("at_time_zone", 2, 2, a -> TimeCalls.inUtc(a.get(0), a.get(1))),
          rule("unix_timestamp", 0, 1, TimeCalls::unixTimestamp),
          rule("weight_string", 1, 2, SpecialCalls::weights),
          rule(
              "benchmark",
              2,
              2,
              a ->
                  ServerFunctionsLoops.benchmark()
                      .call(SqlType.BOOLEAN.withLength(1), Casts.toCount(a.get(0)), a.get(1))),
          rule("str_to_date", 2, 2, a -> TimeCalls.scan(a.get(0), a.get(1))),
          rule("weekofyear", 1, 1, a -> Functions.call("week", a.get(0), Constant.of(3))),
          rule("bin", 1, 1, a -> convertBase(List.of(a.get(0), Constant.of(10), Constant.of(2)))),
          rule("oct", 1, 1, a -> convertBase(List.of(a.get(0), Constant.of(10), Constant.of(8)))),
          rule("conv", 3, 3, SpecialCalls::convertBase),
          rule("format", 2, 3, SpecialCalls::format),
          rule("rand", 0, 1, SpecialCalls::random),
          rule("find_in_set", 2, 2, SpecialCalls::findInSet),
          rule("field", 2, ANY, SpecialCalls::field),
          rule(
              "interval",
              2,
              ANY,
              a -> ListFunctionsLoops.interval().call(SqlType.BIGINT, inOneType(asNumbers(a)))),
          withDefaults("quote", 1),
          withSwitch("week"),
          withSwitch("yearweek"),
          withDefaults("export_set", 3, Constant.of(","), Constant.of(Long.SIZE)),
          withSwitch("uuid_to_bin"),
          withSwitch("bin_to_uuid"),
          rule(
              "sleep",
              1,
              1,
              a ->
                  Overloads.call(
                      "sleep", List.of(Functions.call("ifnull", a.get(0), Constant.of(-1))))),
          rule("like", 2, 3, SpecialCalls::like),
          withDefaults("regexp_like", 2, EMPTY),
          withDefaults("regexp_instr", 2, ONE, ONE, ZERO, EMPTY),
          withDefaults("regexp_substr", 2, ONE, ONE, EMPTY),
          withDefaults("regexp_replace", 3, ONE, ZERO, EMPTY));

  private SpecialCalls() {}

  static Expression call(String name, List<Expression> arguments) {
    Rule rule = RULES.get(name);
    if (rule == null) {
      return name.startsWith("st_")
          ? SpatialCalls.call(name, arguments)
          : Overloads.call(name, arguments);
    }
    if (arguments.size() < rule.fewest || arguments.size() > rule.most) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    return rule.build.apply(arguments);
  }

  private static Map.Entry<String, Rule> rule(
      String name, int fewest, int most, Function<List<Expression>, Expression> build) {
    return entry(name, new Rule(fewest, most, build));
  }

  /** A function whose second argument is zero if it is NULL or left out. */
  private static Map.Entry<String, Rule> withSwitch(String name) {
    return rule(
        name,
        1,
        2,
        a ->
            Overloads.call(name, List.of(a.get(0), a.size() == 1 ? ZERO : orElse(a.get(1), ZERO))));
  }

  private static Expression orElse(Expression value, Expression otherwise) {
    return value.nullable()
        ? ConstantFolder.fold(Functions.call("ifnull", value, otherwise))
        : value;
  }

  private static Expression like(List<Expression> arguments) {
    return Overloads.call(
        "like",
        arguments.size() == 2
            ? arguments
            : List.of(
                arguments.get(0), arguments.get(1), orElse(arguments.get(2), Constant.of("\\"))));
  }

  private static Map.Entry<String, Rule> withDefaults(
      String name, int required, Expression... defaults) {
    return rule(
        name,
        required,
        required + defaults.length,
        given -> {
          List<Expression> all = new ArrayList<>(given);
          all.addAll(List.of(defaults).subList(given.size() - required, defaults.length));
          if (name.startsWith("regexp_")) {
            refuseTextWithBytes(name, all.get(0), all.get(1));
            if (name.equals("regexp_replace")) {
              refuseTextWithBytes(name, all.get(0), all.get(2));
            }
          }
          return Overloads.call(name, all);
        });
  }

  private static void refuseTextWithBytes(String name, Expression text, Expression pattern) {
    SqlType a = text.type();
    SqlType b = pattern.type();
    if (a.kind().isString()
        && b.kind().isString()
        && (a.collation() == Collation.BINARY) != (b.collation() == Collation.BINARY)
        && (a.collation() == Collation.BINARY ? a : b).kind() == TypeKind.VARCHAR) {
      throw new SqlException(
          ErrorCode.CHARACTER_SET_MISMATCH, a.collation().sqlName(), b.collation().sqlName(), name);
    }
  }

  private static Expression nameOf(String name) {
    return new Constant(
        name.getBytes(UTF_8), SqlType.string(TypeKind.VARCHAR, 64, Collation.UTF8MB3_GENERAL_CI));
  }

  /** Bits are a number already, in whichever base. */
  private static Expression convertBase(List<Expression> arguments) {
    Expression value = arguments.get(0);
    boolean isBits = value.type().kind() == TypeKind.BIT || Types.isBitLiteral(value.type());
    return Overloads.call(
        "conv",
        isBits ? List.of(Casts.toDecimal(value), Constant.of(10), arguments.get(2)) : arguments);
  }

  private static Expression format(List<Expression> arguments) {
    Expression locale =
        arguments.size() == 2
            ? Constant.of(SqlLocale.EN_US.name())
            : orElse(arguments.get(2), Constant.of("NULL"));
    return Overloads.call("format", List.of(arguments.get(0), arguments.get(1), locale));
  }

  /** A second argument is the count of characters to weigh, as {@code AS CHAR(n)} gives it. */
  private static Expression weights(List<Expression> arguments) {
    Expression text = Casts.toText(arguments.get(0));
    Collation collation = text.type().collation();
    if (!Weights.areKnown(collation) || arguments.get(0).type().kind().isNumeric()) {
      throw SqlException.notSupported("WEIGHT_STRING of a number, or under " + collation.sqlName());
    }
    if (arguments.size() == 2) {
      text =
          collation.padSpace()
              ? Functions.call("rpad", text, arguments.get(1), Constant.of(" "))
              : Functions.call("left", text, arguments.get(1));
    }
    return WeightsLoops.weights()
        .call(Types.string(WEIGHT_BYTES * text.type().length(), Collation.BINARY), text);
  }

  private static Expression random(List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return Overloads.call("rand", arguments);
    }
    Expression seed = Functions.call("ifnull", Casts.toCount(arguments.get(0)), ZERO);
    return SeededRandomLoops.next()
        .call(SqlType.DOUBLE, seed, Comparing.isFixed(seed) ? ONE : ZERO);
  }

  /** In a SET column, a fixed string has the place that the column's definition gives it. */
  private static Expression findInSet(List<Expression> arguments) {
    Expression place = Overloads.call("find_in_set", arguments);
    Expression list = arguments.get(1);
    return list.type().kind() == TypeKind.SET
            && list instanceof ColumnRef
            && Comparing.isFixed(arguments.get(0))
        ? ListFunctionsLoops.declaredPlace().call(place.type(), place, list)
        : place;
  }

  private static Expression field(List<Expression> arguments) {
    boolean hasNumber = Lists.anyMatch(arguments, value -> value.type().kind().isNumeric());
    SqlType text = Casts.toText(arguments.get(0)).type();
    return ListFunctionsLoops.field()
        .call(
            SqlType.BIGINT,
            hasNumber
                ? inOneType(asNumbers(arguments))
                : arguments.stream()
                    .map(value -> Casts.implicit(Casts.toText(value), text))
                    .toArray(Expression[]::new));
  }

  private static List<Expression> asNumbers(List<Expression> values) {
    return Lists.map(
        values,
        value ->
            value.type().kind() == TypeKind.NULL
                ? value
                : Casts.implicit(value, Types.asNumber(value.type())));
  }

  private static Expression[] inOneType(List<Expression> values) {
    return Casts.all(values, CommonTypes.ofComparison(values)).toArray(Expression[]::new);
  }
}
