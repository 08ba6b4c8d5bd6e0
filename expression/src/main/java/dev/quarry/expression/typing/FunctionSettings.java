package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.function.encoding.CipherMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.SqlLocale;
import java.util.ArrayList;
import java.util.List;

/**
 * The session's variables that change what a function means. A call takes them in as constants, so
 * a plan is good only under equal settings.
 *
 * @param divisionDigits {@code div_precision_increment}
 * @param weekMode {@code default_week_format}
 * @param timeNames the number of the {@link SqlLocale} that {@code lc_time_names} names
 * @param cipherMode {@code block_encryption_mode}
 */
public record FunctionSettings(
    int divisionDigits, int weekMode, int timeNames, CipherMode cipherMode) {
  public static final FunctionSettings DEFAULT =
      new FunctionSettings(
          Returns.DIVISION_DIGITS, 0, SqlLocale.EN_US.number(), CipherMode.DEFAULT);

  /** Any operator or function, as {@link Functions#call} builds it. */
  public Expression call(String name, List<Expression> arguments) {
    return switch (name) {
      case "/" -> divide(arguments);
      case "week" ->
          Functions.call(
              name,
              arguments.size() == 1 ? List.of(arguments.get(0), Constant.of(weekMode)) : arguments);
      case "dayname", "monthname", "date_format" -> {
        List<Expression> all = new ArrayList<>(arguments);
        all.add(Constant.of(timeNames));
        yield Functions.call(name, all);
      }
      case "from_unixtime" ->
          arguments.size() == 2
              ? call(
                  "date_format", List.of(Functions.call(name, arguments.get(0)), arguments.get(1)))
              : Functions.call(name, arguments);
      case "aes_encrypt", "aes_decrypt" -> cipher(name, arguments);
      default -> Functions.call(name, arguments);
    };
  }

  /** Whether AVG, which divides by MySQL's default, gives this session's digits. */
  public boolean dividesAsAverageDoes() {
    return divisionDigits == Returns.DIVISION_DIGITS;
  }

  private Expression divide(List<Expression> operands) {
    FunctionCall quotient = (FunctionCall) Functions.call("/", operands);
    SqlType type = quotient.type();
    if (type.kind() == TypeKind.DECIMAL) {
      type =
          Returns.quotient(
              quotient.arguments().get(0).type(),
              quotient.arguments().get(1).type(),
              divisionDigits);
    } else if (type.scale() != SqlType.ANY_SCALE) {
      type = Types.floatingPoint(type.scale() - Returns.DIVISION_DIGITS + divisionDigits);
    }
    return new FunctionCall(quotient.function(), quotient.arguments(), type);
  }

  private Expression cipher(String name, List<Expression> arguments) {
    if (arguments.size() > 3) {
      throw SqlException.notSupported("AES with a key derivation function");
    }
    if (arguments.size() < (cipherMode.needsVector() ? 3 : 2)) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, name);
    }
    Expression vector =
        arguments.size() == 3
            ? Functions.call("ifnull", Casts.toBytes(arguments.get(2)), Constant.of(""))
            : Constant.of("");
    return Functions.call(
        name, arguments.get(0), arguments.get(1), vector, Constant.of(cipherMode.toString()));
  }
}
