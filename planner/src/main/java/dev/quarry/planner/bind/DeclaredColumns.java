package dev.quarry.planner.bind;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.SpecialForm;
import dev.quarry.expression.function.Types;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.List;

/**
 * How MySQL declares a computed column of CREATE TABLE ... SELECT. It goes by the functions that
 * were written and not by their values, which here may have been folded to constants.
 */
final class DeclaredColumns {
  private static final long LONGTEXT_BYTES = 0xFFFF_FFFFL;

  private DeclaredColumns() {}

  /** The value with the type and the nullability that its column gets. */
  static Expression of(Expr written, Expression value, boolean strict) {
    SqlType type = typeOf(written, value.type());
    // MySQL takes a COALESCE of dates for nullable if any of them is.
    boolean ofDates =
        written instanceof Expr.Operation call
            && type.kind().isTemporal()
            && call.name().equals("coalesce")
            && Lists.anyMatch(call.arguments(), part -> mayBeNull(part, strict));
    if (ofDates || mayBeNull(written, strict)) {
      return new SpecialForm(
          SpecialForm.Form.CASE, List.of(Constant.TRUE, value, new Constant(null, type)), type);
    }
    if (type.kind().isString()
        && !strict
        && value.nullable()
        && !value.anyMatch(part -> part.arguments().isEmpty() && part.nullable())) {
      return new SpecialForm(SpecialForm.Form.COALESCE, List.of(value, Constant.zero(type)), type);
    }
    return type.equals(value.type())
        ? value
        : new SpecialForm(SpecialForm.Form.COALESCE, List.of(value), type);
  }

  private static SqlType typeOf(Expr written, SqlType type) {
    boolean isCall = written instanceof Expr.Operation call && !call.name().equals("negate");
    if (type.kind() == TypeKind.BIGINT && isCall && type.length() <= SqlType.INT.length()) {
      return SqlType.integer(TypeKind.INT, type.unsigned());
    }
    if (type.kind() == TypeKind.DECIMAL) {
      int scale = written instanceof Expr.UserVariable ? SqlType.MAX_DECIMAL_SCALE : type.scale();
      return Types.decimal(Types.integerDigits(type), scale, type.workingScale())
          .withWorkingScale(type.workingScale())
          .withUnsigned(type.unsigned());
    }
    if (type.kind() == TypeKind.YEAR) {
      return SqlType.YEAR;
    }
    return type.kind() == TypeKind.TEXT && (isCall || written instanceof Expr.Cast)
        ? type.withLength(LONGTEXT_BYTES)
        : type;
  }

  private static boolean mayBeNull(Expr written, boolean strict) {
    if (written instanceof Expr.Operation call) {
      return switch (call.name()) {
        case "isnull", "istrue", "isfalse", "<=>", "field", "interval" -> false;
        case "coalesce", "ifnull" ->
            Lists.allMatch(call.arguments(), part -> mayBeNull(part, strict));
        default ->
            Functions.isDeclaredNullable(call.name(), strict)
                || call.arguments().stream()
                    .skip(call.name().equals("if") ? 1 : 0)
                    .anyMatch(part -> mayBeNull(part, strict));
      };
    }
    if (written instanceof Expr.Cast cast) {
      TypeKind kind = cast.type().type().kind();
      boolean neverFails = kind.isString() ? !strict : kind.isNumeric() && kind != TypeKind.YEAR;
      return !neverFails || mayBeNull(cast.value(), strict);
    }
    if (written instanceof Expr.Case choice) {
      return choice.otherwise() == null
          || mayBeNull(choice.otherwise(), strict)
          || Lists.anyMatch(choice.results(), part -> mayBeNull(part, strict));
    }
    return written instanceof Expr.DateAdd
        || written instanceof Expr.Extract
        || (written instanceof Expr.Collate collate
            && (strict || mayBeNull(collate.value(), false)))
        || (written instanceof Expr.Literal literal && literal.kind() == LiteralKind.NULL)
        || written instanceof Expr.Local
        || written instanceof Expr.UserVariable;
  }
}
