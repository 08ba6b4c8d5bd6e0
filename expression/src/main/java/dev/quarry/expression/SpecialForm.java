package dev.quarry.expression;

import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** An operation that decides for itself which arguments to evaluate, or what NULL means. */
public final class SpecialForm extends Expression {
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

  private final Form form;

  public SpecialForm(Form form, List<Expression> arguments, SqlType type) {
    super(
        type,
        mayBeNull(form, arguments),
        arguments,
        ConstantFolder.areConstant(arguments) ? FOLDABLE : 0);
    this.form = form;
  }

  public Form form() {
    return form;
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
  boolean isLike(Expression other) {
    return other instanceof SpecialForm special
        && form == special.form
        && type().equals(other.type());
  }

  @Override
  int ownHash() {
    return form.name().hashCode();
  }

  private static boolean mayBeNull(Form form, List<Expression> arguments) {
    return switch (form) {
      case IS_NULL -> false;
      case COALESCE -> Lists.allMatch(arguments, Expression::nullable);
      case CASE ->
          IntStream.range(0, arguments.size())
              .anyMatch(
                  i -> (i % 2 == 1 || i == arguments.size() - 1) && arguments.get(i).nullable());
      case AND, OR, IN -> Lists.anyMatch(arguments, Expression::nullable);
    };
  }

  @Override
  public Expression withArguments(List<Expression> newArguments) {
    return new SpecialForm(form, newArguments, type());
  }

  @Override
  public String toString() {
    String name = form.name().toLowerCase(Locale.ROOT);
    return FunctionCall.format(name, arguments(), form == Form.AND || form == Form.OR);
  }
}
