package dev.quarry.engine.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Diagnostics;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.Signal;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out one SIGNAL, RESIGNAL or GET DIAGNOSTICS. */
public final class ConditionStatements {
  private static final String MESSAGE = "MESSAGE_TEXT";
  private static final String NUMBER = "MYSQL_ERRNO";
  private static final int MAX_MESSAGE_LENGTH = 128;
  private static final int MAX_ITEM_LENGTH = 64;
  private static final SqlType TEXT =
      SqlType.string(TypeKind.TEXT, Integer.MAX_VALUE, Collation.UTF8MB3_GENERAL_CI);

  private final EvaluationContext context;
  private final Frame.@Nullable Handling handling;
  private final Function<Expr, Constant> evaluate;

  /**
   * @param frame null outside a stored program
   */
  public ConditionStatements(
      EvaluationContext context, @Nullable Frame frame, Function<Expr, Constant> evaluate) {
    this.context = context;
    this.evaluate = evaluate;
    handling = frame == null ? null : frame.handling;
  }

  /** Throws the condition, unless it is only a warning. */
  public void raise(Diagnostics.Raise statement) {
    Warning base =
        statement.again() ? handled(ErrorCode.RESIGNAL_WITHOUT_HANDLER).condition() : null;
    Map<String, String> items = new HashMap<>(base == null ? Map.of() : itemsOf(base));
    String state = statement.sqlState();
    Warning start = state == null ? requireNonNull(base) : conditionOf(state);
    items.putIfAbsent(MESSAGE, start.message());
    items.put(NUMBER, Integer.toString(start.number()));
    if (base != null) {
      // Without a state of its own it takes the place of the condition.
      requireNonNull(handling).listed().stream()
          .filter(listed -> state != null || !listed.equals(base))
          .map(Warning::copy)
          .forEach(context::add);
    }
    statement
        .items()
        .forEach((item, value) -> items.put(item, checked(item, evaluate.apply(value))));
    SqlException raised =
        new SqlException(
            new Signal(
                Integer.parseInt(requireNonNull(items.get(NUMBER))),
                state == null ? start.sqlState() : state,
                items),
            requireNonNull(items.get(MESSAGE)));
    if (start.level() == Warning.Level.ERROR) {
      throw raised;
    }
    context.add(Warning.of(start.level(), raised));
  }

  private Frame.Handling handled(ErrorCode otherwise) {
    if (handling == null) {
      throw new SqlException(otherwise);
    }
    return handling;
  }

  private static Warning conditionOf(String state) {
    return state.startsWith("01")
        ? Warning.of(Warning.Level.WARNING, new SqlException(ErrorCode.SIGNALLED_WARNING))
        : Warning.of(
            Warning.Level.ERROR,
            new SqlException(
                state.startsWith("02")
                    ? ErrorCode.SIGNALLED_NOT_FOUND
                    : ErrorCode.SIGNALLED_EXCEPTION));
  }

  private String checked(String item, Constant value) {
    if (!(Evaluator.constantValue(Functions.cast(value, TEXT), context).value()
        instanceof byte[] bytes)) {
      throw new SqlException(ErrorCode.WRONG_VALUE_FOR_VARIABLE, item, "NULL");
    }
    String text = new String(bytes, UTF_8);
    if (item.equals(NUMBER)) {
      long number = integer(value);
      if (number < 1 || number > 0xFFFF) {
        throw new SqlException(ErrorCode.WRONG_VALUE_FOR_VARIABLE, item, text);
      }
      return Long.toString(number);
    }
    int limit = item.equals(MESSAGE) ? MAX_MESSAGE_LENGTH : MAX_ITEM_LENGTH;
    if (text.length() <= limit) {
      return text;
    }
    if (SqlMode.isStrict(context.sqlMode())) {
      throw new SqlException(ErrorCode.CONDITION_ITEM_TOO_LONG, item);
    }
    context.report(Warning.Level.WARNING, ErrorCode.CONDITION_ITEM_TRUNCATED, item);
    return text.substring(0, limit);
  }

  private long integer(Constant value) {
    return Evaluator.constantValue(Functions.cast(value, SqlType.BIGINT), context).value()
            instanceof Long number
        ? number
        : 0;
  }

  /** The standard defines the classes that start with 0 to 4 and A to H, and the subclass 000. */
  private static Map<String, String> itemsOf(Warning condition) {
    if (condition.signal() != null) {
      return condition.signal().items();
    }
    boolean standard = condition.sqlState().matches("[0-4A-H].*");
    return Map.of(
        MESSAGE,
        condition.message(),
        "CLASS_ORIGIN",
        standard ? "ISO 9075" : "MySQL",
        "SUBCLASS_ORIGIN",
        standard || condition.sqlState().endsWith("000") ? "ISO 9075" : "MySQL");
  }

  /** Reads what the last statement has left, and leaves that for the next. */
  public void get(
      Diagnostics.Get statement,
      List<Warning> last,
      long lastRowCount,
      BiConsumer<Expr, Constant> assign) {
    Frame.Handling stacked =
        statement.stacked() ? handled(ErrorCode.STACKED_WITHOUT_HANDLER) : null;
    List<Warning> conditions = stacked == null ? last : stacked.listed();
    last.forEach(context::add);
    try {
      Warning condition =
          statement.condition() == null
              ? null
              : numbered(conditions, integer(evaluate.apply(statement.condition())));
      for (int i = 0; i < statement.items().size(); i++) {
        String item = statement.items().get(i);
        assign.accept(
            statement.targets().get(i),
            condition != null
                ? valueOf(item, condition)
                : Constant.of(
                    item.equals("NUMBER")
                        ? conditions.size()
                        : stacked == null ? lastRowCount : stacked.rowCount()));
      }
    } catch (SqlException failure) {
      // The statement that reads errors is not to raise any.
      context.addError(failure);
    }
  }

  private static Warning numbered(List<Warning> conditions, long number) {
    if (number < 1 || number > conditions.size()) {
      throw new SqlException(ErrorCode.INVALID_CONDITION_NUMBER);
    }
    return conditions.get((int) number - 1);
  }

  private static Constant valueOf(String item, Warning condition) {
    return item.equals(NUMBER)
        ? new Constant((long) condition.number(), SqlType.UNSIGNED_BIGINT)
        : new Constant(
            (item.equals("RETURNED_SQLSTATE")
                    ? condition.sqlState()
                    : itemsOf(condition).getOrDefault(item, ""))
                .getBytes(UTF_8),
            TEXT);
  }
}
