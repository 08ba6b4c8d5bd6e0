package dev.quarry.expression.typing;

import static dev.quarry.expression.typing.Evaluations.column;
import static dev.quarry.expression.typing.Evaluations.evaluate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.types.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The narrow and the wide loops must both agree with BigDecimal. */
class DecimalPropertiesTest {
  /** Many values lie near the ends of a long, where the narrow loops must give up. */
  @Provide
  Arbitrary<BigDecimal> decimals() {
    Arbitrary<BigInteger> unscaled =
        Combinators.combine(
                Arbitraries.of(0, 1, 8, 20, 31, 32, 53, 62, 63, 64, 90),
                Arbitraries.of(-1, 1),
                Arbitraries.integers().between(-60, 60))
            .as(
                (bits, sign, offset) ->
                    BigInteger.valueOf(sign).shiftLeft(bits).add(BigInteger.valueOf(offset)));
    return Combinators.combine(unscaled, Arbitraries.of(0, 1, 2, 6, 18, 19)).as(BigDecimal::new);
  }

  private static ColumnRef columnFor(int id, BigDecimal value) {
    return column(id, SqlType.decimal(Math.max(value.precision(), value.scale()), value.scale()));
  }

  /** A second row of NULLs takes the loop that skips them. */
  private static Object apply(
      BinaryOperator<Expression> operation, BigDecimal left, BigDecimal right) {
    ColumnRef a = columnFor(0, left);
    ColumnRef b = columnFor(1, right);
    Expression expression = operation.apply(a, b);
    Object value = evaluate(expression, Map.of(a, List.of(left), b, List.of(right))).get(0);
    assertThat(
            evaluate(
                expression, Map.of(a, Arrays.asList(null, left), b, Arrays.asList(null, right))))
        .containsExactly(null, value);
    return value;
  }

  private static Object apply(String operator, BigDecimal left, BigDecimal right) {
    return apply((a, b) -> Functions.call(operator, a, b), left, right);
  }

  private static Object apply(UnaryOperator<Expression> operation, BigDecimal value) {
    return apply((a, b) -> operation.apply(a), value, value);
  }

  @Property
  void arithmeticIsExact(@ForAll("decimals") BigDecimal a, @ForAll("decimals") BigDecimal b) {
    assertThat(apply("+", a, b)).isEqualTo(a.add(b));
    assertThat(apply("-", a, b)).isEqualTo(a.subtract(b));
    assertThat(apply("*", a, b)).isEqualTo(a.multiply(b));
    if (b.signum() == 0) {
      assertThat(apply("/", a, b)).isNull();
      assertThat(apply("%", a, b)).isNull();
    } else {
      BigDecimal quotient = (BigDecimal) apply("/", a, b);
      assertThat(quotient.scale()).isGreaterThanOrEqualTo(a.scale() + 4);
      assertThat(quotient).isEqualTo(a.divide(b, quotient.scale(), RoundingMode.DOWN));
      assertThat((BigDecimal) apply("%", a, b)).isEqualByComparingTo(a.remainder(b));
    }
  }

  @Property
  void comparisonsAreExact(@ForAll("decimals") BigDecimal a, @ForAll("decimals") BigDecimal b) {
    int order = a.compareTo(b);
    Map.of(
            "=",
            order == 0,
            "<>",
            order != 0,
            "<",
            order < 0,
            "<=",
            order <= 0,
            ">",
            order > 0,
            ">=",
            order >= 0)
        .forEach((operator, holds) -> assertThat(apply(operator, a, b)).isEqualTo(holds ? 1L : 0L));
  }

  @Property
  void roundingIsHalfAwayFromZero(
      @ForAll("decimals") BigDecimal a, @ForAll @IntRange(min = -3, max = 22) int digits) {
    assertThat((BigDecimal) apply(x -> Functions.call("round", x, Constant.of(digits)), a))
        .isEqualByComparingTo(a.setScale(digits, RoundingMode.HALF_UP));
    SqlType type = SqlType.decimal(65, Math.abs(digits));
    BigDecimal rounded = a.setScale(type.scale(), RoundingMode.HALF_UP);
    assertThat(apply(x -> Functions.explicitCast(x, type), a)).isEqualTo(rounded);
    assertThat(apply(x -> Functions.assign(x, "c", type), a)).isEqualTo(rounded);
  }

  @Property
  void conversionsKeepTheValue(@ForAll("decimals") BigDecimal a) {
    SqlType text = SqlType.varchar(70);
    assertThat(apply(x -> Functions.cast(x, text), a)).isEqualTo(a.toPlainString().getBytes(UTF_8));
    assertThat(apply(x -> Functions.assign(Functions.cast(x, text), "c", x.type()), a))
        .isEqualTo(a);
    double nearest = Double.parseDouble(a.toString());
    assertThat(apply(x -> Functions.cast(x, SqlType.DOUBLE), a)).isEqualTo(nearest);
    assertThat(apply(x -> Functions.cast(Functions.cast(x, text), SqlType.DOUBLE), a))
        .isEqualTo(nearest);
  }
}
