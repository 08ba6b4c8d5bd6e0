package dev.quarry.expression.typing;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.FunctionCall;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.function.cast.StringCastsLoops;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.List;

/** Decides which collation governs an operation on several strings. */
final class Collations {
  /** How firmly a string holds on to its collation, firmest first. */
  private enum Coercibility {
    EXPLICIT,
    IMPLICIT,
    COERCIBLE,
    NUMERIC
  }

  private Collations() {}

  static Expression collate(Expression value, String name) {
    Collation collation = Collation.byName(name);
    if (collation == null) {
      throw new SqlException(ErrorCode.UNKNOWN_COLLATION, name);
    }
    Expression text = Casts.toText(value);
    CharacterSet set = text.type().collation().characterSet();
    if (value.type().kind().isString() && set != collation.characterSet()) {
      throw new SqlException(
          ErrorCode.COLLATION_CHARSET_MISMATCH, collation.sqlName(), set.sqlName());
    }
    return StringCastsLoops.collate().call(text.type().withCollation(collation), text);
  }

  /** Looks only at the strings among the values. */
  static Collation common(List<Expression> values, String operation) {
    Expression winner = null;
    for (Expression value : values) {
      if (value.type().kind().isString()) {
        winner = winner == null ? value : stronger(winner, value, operation);
      }
    }
    return winner == null ? Collation.UTF8MB4_0900_AI_CI : winner.type().collation();
  }

  private static Expression stronger(Expression left, Expression right, String operation) {
    Collation a = left.type().collation();
    Collation b = right.type().collation();
    if (a == b) {
      return left instanceof Constant || left instanceof Parameter ? right : left;
    }
    Coercibility leftHold = coercibility(left);
    Coercibility rightHold = coercibility(right);
    if (leftHold != rightHold) {
      return leftHold.compareTo(rightHold) < 0 ? left : right;
    }
    if (a == Collation.BINARY || b == Collation.BINARY) {
      return a == Collation.BINARY ? left : right;
    }
    if (a.characterSet() != b.characterSet()) {
      return a.characterSet() == CharacterSet.UTF8MB4 ? left : right;
    }
    if (leftHold != Coercibility.EXPLICIT && a.isCaseInsensitive() != b.isCaseInsensitive()) {
      return a.isCaseInsensitive() ? right : left;
    }
    // Text that a function made has the default collation, where MySQL gives it the connection's.
    if (leftHold.compareTo(Coercibility.COERCIBLE) >= 0) {
      return a == Collation.UTF8MB4_0900_AI_CI ? right : left;
    }
    throw new SqlException(
        ErrorCode.ILLEGAL_MIX_OF_COLLATIONS,
        a.sqlName(),
        leftHold,
        b.sqlName(),
        rightHold,
        operation);
  }

  private static Coercibility coercibility(Expression value) {
    if (!value.type().kind().hasCollation()) {
      return Coercibility.NUMERIC;
    }
    if (value instanceof ColumnRef) {
      return Coercibility.IMPLICIT;
    }
    if (value instanceof FunctionCall call
        && call.function().has(ScalarFunction.Trait.SETS_COLLATION)) {
      return call.function() == StringCastsLoops.collate()
          ? Coercibility.EXPLICIT
          : Coercibility.IMPLICIT;
    }
    Coercibility firmest = Coercibility.COERCIBLE;
    for (Expression argument : value.arguments()) {
      Coercibility hold = coercibility(argument);
      firmest = hold.compareTo(firmest) < 0 ? hold : firmest;
    }
    return firmest;
  }
}
