package dev.quarry.engine.ddl.table;

import com.google.common.collect.Sets;
import dev.quarry.catalog.schema.Column;
import dev.quarry.engine.ddl.text.DefinitionText;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.planner.bind.LiteralBinder;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a column's default, and writes it in the one form that the catalog keeps. */
final class Defaults {
  private Defaults() {}

  /**
   * A quoted or hexadecimal literal of the column's type, CURRENT_TIMESTAMP, an expression in
   * parentheses, or null for none.
   */
  static @Nullable String canonicalSql(
      Column column, Ddl.@Nullable DefaultValue clause, EvaluationContext evaluation) {
    if (clause == null) {
      return null;
    }
    if (column.generation() != null) {
      throw new SqlException(ErrorCode.WRONG_USAGE, "DEFAULT", "generated column");
    }
    Expr written = clause.value();
    SqlType type = column.type();
    if (clause.parenthesized()) {
      check(!column.autoIncrement(), column);
      return "(" + ExpressionUse.DEFAULT.sql(written, column.name()) + ")";
    }
    if (written instanceof Expr.Literal literal && literal.kind() == LiteralKind.NULL) {
      check(column.nullable() || column.autoIncrement(), column);
      return null;
    }
    check(!column.autoIncrement(), column);
    boolean strictMode = SqlMode.isStrict(evaluation.sqlMode());
    if (type.kind().isLargeObject()
        && !strictMode
        && written instanceof Expr.Literal text
        && text.kind() == LiteralKind.STRING
        && text.value().length == 0) {
      evaluation.report(Warning.Level.WARNING, ErrorCode.BLOB_WITH_DEFAULT, column.name());
      return null;
    }
    check(
        !type.kind().isEnumeration()
            || !(written instanceof Expr.Literal number)
            || number.kind() != LiteralKind.INTEGER,
        column);
    if (type.kind().isLargeObject()) {
      throw new SqlException(ErrorCode.BLOB_WITH_DEFAULT, column.name());
    }
    if (written instanceof Expr.Operation call && call.name().equals("now")) {
      check(suitsAsTimestamp(call, type), column);
      return DefinitionText.currentTimestamp(type);
    }
    EvaluationContext strict = new EvaluationContext();
    strict.setStrict(true);
    strict.setTimeZone(evaluation.timeZone());
    // Outside strict mode, the modes against zero dates do not bar them as defaults.

    strict.setSqlMode(
        strictMode
            ? evaluation.sqlMode()
            : Sets.difference(
                evaluation.sqlMode(), Set.of(SqlMode.NO_ZERO_DATE, SqlMode.NO_ZERO_IN_DATE)));
    try {
      return literal(
          new Constant(
              Evaluator.constantValue(Functions.assign(bind(written), column.name(), type), strict)
                  .value(),
              type));
    } catch (SqlException e) {
      throw invalid(column);
    }
  }

  /** Whether a call of {@code now} gives exactly the values of a type. */
  static boolean suitsAsTimestamp(Expr now, SqlType type) {
    return (type.kind() == TypeKind.DATETIME || type.kind() == TypeKind.TIMESTAMP)
        && bind(now).type().scale() == type.scale();
  }

  private static void check(boolean valid, Column column) {
    if (!valid) {
      throw invalid(column);
    }
  }

  private static SqlException invalid(Column column) {
    return new SqlException(ErrorCode.INVALID_DEFAULT, column.name());
  }

  /** Binds a literal, or an operation on literals. */
  private static Expression bind(Expr written) {
    if (written instanceof Expr.Operation call) {
      return Functions.call(call.name(), call.arguments().stream().map(Defaults::bind).toList());
    }
    return LiteralBinder.constant((Expr.Literal) written, Collation.UTF8MB4_0900_AI_CI);
  }

  static String literal(Constant value) {
    // MySQL keeps definitions in utf8mb3.
    CharacterSet printable =
        value.type().collation().characterSet() == CharacterSet.UTF8MB4
            ? CharacterSet.UTF8MB3
            : CharacterSet.UTF8MB4;
    if (value.value() instanceof byte[] bytes
        && printable.validEnd(bytes, 0, bytes.length) < bytes.length) {
      return "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
    }
    if (value.type().kind() == TypeKind.BIT && value.value() instanceof Long bits) {
      return "b'" + Long.toBinaryString(bits) + "'";
    }
    boolean inUtc =
        value.type().kind() == TypeKind.TIMESTAMP && !Long.valueOf(0).equals(value.value());
    return ValueText.quoted(
        ValueText.toString(value.toVector(), 0, value.type()) + (inUtc ? "+00:00" : ""));
  }
}
