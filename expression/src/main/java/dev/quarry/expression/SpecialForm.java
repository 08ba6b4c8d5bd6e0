package dev.quarry.expression;

import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** An operation that decides for itself which arguments to evaluate, or what NULL means. */
public record SpecialForm(Form form, List<Expression> arguments, SqlType type)
    implements Expression {
  /** A condition is any expression held as a long: zero is false. */
  public enum Form {
    /** Two or more conditions. */
    AND,
    /** Two or more conditions. */
    OR,
    /** Pairs of a condition and a result, then the result for the remaining rows. */
    CASE,
    COALESCE,
    /** A value, then the list to find it in, all of one comparison type. */
    IN,
    IS_NULL
  }

  public SpecialForm {
    arguments = List.copyOf(arguments);
  }

  /** The conjunction of any number of conditions. */
  public static Expression and(List<Expression> conditions) {
    return connect(Form.AND, conditions, Constant.TRUE);
  }

  /** The disjunction of any number of conditions. */
  public static Expression or(List<Expression> conditions) {
    return connect(Form.OR, conditions, Constant.FALSE);
  }

  private static Expression connect(Form form, List<Expression> conditions, Constant ofNone) {
    return switch (conditions.size()) {
      case 0 -> ofNone;
      case 1 -> conditions.get(0);
      default -> new SpecialForm(form, conditions, SqlType.BOOLEAN);
    };
  }

  @Override
  public boolean nullable() {
    return switch (form) {
      case IS_NULL -> false;
      case COALESCE -> arguments.stream().allMatch(Expression::nullable);
      case CASE ->
          IntStream.range(0, arguments.size())
              .anyMatch(
                  i -> (i % 2 == 1 || i == arguments.size() - 1) && arguments.get(i).nullable());
      case AND, OR, IN -> arguments.stream().anyMatch(Expression::nullable);
    };
  }

  @Override
  public Expression withArguments(List<Expression> newArguments) {
    return new SpecialForm(form, newArguments, type);
  }

  @Override
  public String toString() {
    String name = form.name().toLowerCase(Locale.ROOT);
    return FunctionCall.format(name, arguments, form == Form.AND || form == Form.OR);
  }
}
