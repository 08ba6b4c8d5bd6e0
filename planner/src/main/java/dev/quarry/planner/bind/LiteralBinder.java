package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.typing.JsonCalls;
import dev.quarry.expression.typing.Literals;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives literals their values, and casts their target types. */
public final class LiteralBinder {
  private LiteralBinder() {}

  /** Whether it is one number or string token, with nothing before it that changes its meaning. */
  static boolean isPlain(Expr.Literal literal) {
    return switch (literal.kind()) {
      case INTEGER, DECIMAL, DOUBLE, STRING ->
          literal.characterSet() == null && literal.position() >= 0;
      case BITS, DATE, TIME, TIMESTAMP, NULL, TRUE, FALSE -> false;
    };
  }

  public static Expression constant(Expr.Literal literal, Collation ofText) {
    return switch (literal.kind()) {
      case INTEGER -> Literals.integer(literal.text());
      case DECIMAL -> Literals.decimal(literal.text());
      case DOUBLE -> Literals.floatingPoint(literal.text());
      case STRING ->
          literal.characterSet() == null
              ? Literals.string(literal.value(), ofText)
              : Literals.introduced(literal.value(), CharacterSet.named(literal.characterSet()));
      case BITS -> Literals.bits(literal.value());
      case DATE -> Literals.date(literal.text());
      case TIME -> Literals.time(literal.text());
      case TIMESTAMP -> Literals.timestamp(literal.text());
      case NULL -> Constant.NULL;
      case TRUE -> Constant.TRUE;
      case FALSE -> Constant.FALSE;
    };
  }

  /** The type of a CAST, in the form that {@link Functions#explicitCast} takes. */
  static SqlType castTarget(DataType written, Collation ofText) {
    SqlType type = written.type();
    if (!type.kind().isString()) {
      return type;
    }
    Collation collation = collationOf(written, ofText);
    if (type.length() == DataType.UNSTATED_LENGTH) {
      return SqlType.string(TypeKind.TEXT, 0, collation);
    }
    return SqlType.string(TypeKind.CHAR, type.length(), collation);
  }

  private static Collation collationOf(DataType written, Collation otherwise) {
    if (written.type().collation() == Collation.BINARY) {
      return Collation.BINARY;
    }
    Collation ofSet =
        written.characterSet() == null
            ? otherwise
            : CharacterSet.named(written.characterSet()).defaultCollation();
    String name = written.collation();
    return name == null
        ? ofSet
        : name.equals(DataType.BINARY_ATTRIBUTE)
            ? ofSet.characterSet().binaryCollation()
            : Collation.named(name);
  }

  /** The type of a column that exists only within a query. */
  static SqlType columnType(DataType written, Collation ofText) {
    SqlType type = written.type();
    if (!type.kind().hasCollation()) {
      return type;
    }
    Collation collation = collationOf(written, ofText);
    return type.length() == DataType.UNSTATED_LENGTH
        ? JsonCalls.TEXT.withCollation(collation)
        : type.withCollation(collation).withoutDisplay();
  }

  /** The count or offset of a LIMIT. */
  static Expression rowCount(@Nullable Expr number, Binding binding) {
    if (number == null) {
      return Constant.of(0);
    }
    binding.expectType(number, SqlType.UNSIGNED_BIGINT);
    Expression value =
        number instanceof Expr.Marker marker
            ? binding.context.marker(marker.index())
            : number instanceof Expr.Local local
                ? binding.context.variable(local.slot())
                : constant((Expr.Literal) number, Collation.BINARY);
    if (value instanceof Parameter && value.type().kind().isInteger()) {
      return value;
    }
    if (value.type().kind() == TypeKind.NULL
        || (value instanceof Constant given && given.value() == null)) {
      return Constant.of(0);
    }
    // Some drivers send every parameter as a string.
    if (value.type().kind().isString()) {
      value = requireNonNull(binding.valueOf(value));
    }
    if (!(Functions.cast(value, SqlType.DOUBLE) instanceof Constant constant)
        || !(constant.value() instanceof Double rows)
        || rows < 0) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "LIMIT");
    }
    // No table has more rows than this, and the sum of two such numbers does not overflow.
    return Constant.of(Math.min(rows.longValue(), Long.MAX_VALUE / 2));
  }

  /** The value of NAME_CONST, both of whose arguments must be literals. */
  static Expr namedConstant(List<Expr> arguments) {
    if (arguments.size() != 2) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, "name_const");
    }
    Expr value = arguments.get(1);
    Expr bare =
        value instanceof Expr.Collate collated
            ? collated.value()
            : value instanceof Expr.Operation minus && minus.name().equals("negate")
                ? minus.arguments().get(0)
                : value;
    if (!(arguments.get(0) instanceof Expr.Literal) || !(bare instanceof Expr.Literal)) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "NAME_CONST");
    }
    return value;
  }
}
