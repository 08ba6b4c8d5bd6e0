package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.typing.Functions;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.List;

/** The types that MySQL reports for values which it has passed through a temporary table. */
final class TemporaryTypes {
  /** An integer that may take this many characters, with its sign, gets a BIGINT column. */
  private static final int LONG_INTEGER = 10;

  private TemporaryTypes() {}

  /** A short integer literal as an INT. */
  static Expression ofLiteral(Expression value) {
    SqlType type = value.type();
    return value instanceof Constant constant
            && type.kind() == TypeKind.BIGINT
            && type.length() < LONG_INTEGER
        ? new Constant(
            constant.value(),
            SqlType.integer(TypeKind.INT, type.unsigned()).withLength(type.length()))
        : value;
  }

  /** Any other integer comes out as the next wider type. */
  static Expression ofInteger(Expression value) {
    SqlType type = value.type();
    if (!type.kind().isInteger() || type.kind() == TypeKind.BIGINT) {
      return value;
    }
    SqlType wider =
        SqlType.integer(
            type.kind() == TypeKind.INT ? TypeKind.BIGINT : TypeKind.INT, type.unsigned());
    return new SpecialForm(
        SpecialForm.Form.COALESCE, List.of(value), wider.withLength(type.length()));
  }

  /** A short computed integer, or the result of YEAR, as an INT. */
  static Expression ofResult(Expression value) {
    SqlType type = value.type();
    return type.kind() == TypeKind.YEAR
            || (type.kind() == TypeKind.BIGINT && type.textLength() < LONG_INTEGER)
        ? Functions.retyped(
            value, SqlType.integer(TypeKind.INT, type.unsigned()).withLength(type.length()))
        : value;
  }
}
