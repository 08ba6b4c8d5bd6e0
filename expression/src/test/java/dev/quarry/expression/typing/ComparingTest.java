package dev.quarry.expression.typing;

import static dev.quarry.expression.typing.Evaluations.column;
import static dev.quarry.expression.typing.Evaluations.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.types.SqlType;
import dev.quarry.types.time.Dates;
import dev.quarry.types.vector.Parameters;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

/** A column that meets a value of another type stays bare, and the answer stays exact. */
class ComparingTest {
  private static final Map<String, IntPredicate> OPERATORS =
      Map.of(
          "=",
          order -> order == 0,
          "<>",
          order -> order != 0,
          "<",
          order -> order < 0,
          "<=",
          order -> order <= 0,
          ">",
          order -> order > 0,
          ">=",
          order -> order >= 0);

  private static final List<String> NUMBERS =
      List.of(
          "0",
          "7",
          "-1",
          "6.5",
          "7.004",
          "-0.4",
          "9223372036854775807",
          "9223372036854775808",
          "18446744073709551615",
          "18446744073709551616",
          "-9223372036854775809");

  @Test
  void numericColumns() {
    List<Long> longs = Arrays.asList(null, 0L, 6L, 7L, -1L, Long.MAX_VALUE, Long.MIN_VALUE);
    for (String number : NUMBERS) {
      BigDecimal value = new BigDecimal(number);
      Constant literal = number.contains(".") ? Literals.decimal(number) : Literals.integer(number);
      for (Constant fixed : List.of(literal, Constant.of(number))) {
        check(SqlType.BIGINT, longs, fixed, row -> BigDecimal.valueOf(row).compareTo(value));
        check(
            SqlType.UNSIGNED_BIGINT,
            longs,
            fixed,
            row -> new BigDecimal(Long.toUnsignedString(row)).compareTo(value));
        List<BigDecimal> decimals =
            Arrays.asList(null, new BigDecimal("7.00"), new BigDecimal("6.50"));
        check(SqlType.decimal(5, 2), decimals, fixed, row -> row.compareTo(value));
      }
    }
  }

  @Test
  void dateColumns() {
    long day = Dates.pack(2024, 2, 29);
    List<Long> dates = Arrays.asList(null, Dates.pack(2024, 2, 28), day, Dates.pack(2024, 3, 1));
    check(SqlType.DATE, dates, Constant.of("2024-2-29"), row -> Long.compare(row, day));
    check(SqlType.DATE, dates, Constant.of("2024-02-29 00:00:01"), row -> row <= day ? -1 : 1);
  }

  private static <T> void check(
      SqlType type, List<T> rows, Constant fixed, ToIntFunction<T> order) {
    ColumnRef column = column(0, type);
    Parameters parameters = new Parameters(1);
    parameters.set(0, fixed.type()).appendBoxed(fixed.value());
    EvaluationContext context = new EvaluationContext();
    context.setParameters(parameters);
    for (Expression operand : List.of(fixed, new Parameter(0, fixed.type()))) {
      BiConsumer<Expression, IntPredicate> verify =
          (test, holds) ->
              assertThat(evaluate(test, context, Map.of(column, rows)))
                  .as("%s on %s with %s", test, type, fixed)
                  .isEqualTo(
                      rows.stream()
                          .map(
                              row ->
                                  row == null
                                      ? null
                                      : (Long) (holds.test(order.applyAsInt(row)) ? 1L : 0L))
                          .toList());
      OPERATORS.forEach(
          (operator, holds) -> {
            Expression test = Functions.call(operator, column, operand);
            verify.accept(test, holds);
            verify.accept(Functions.call(operator, operand, column), sign -> holds.test(-sign));
            assertThat(test.toString()).doesNotContain("cast(" + column);
          });
      verify.accept(Functions.in(column, List.of(operand, operand)), sign -> sign == 0);
    }
  }
}
