package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What MySQL asks of the expressions in PARTITION BY. */
final class PartitionFunctions {
  private static final Set<String> ARITHMETIC =
      Set.of("+", "-", "*", "div", "mod", "%", "negate", "abs", "ceil", "ceiling", "floor");
  private static final Set<String> OF_DATES =
      Set.of(
          "day",
          "dayofmonth",
          "dayofweek",
          "dayofyear",
          "datediff",
          "month",
          "quarter",
          "to_days",
          "to_seconds",
          "weekday",
          "year",
          "yearweek");
  private static final Set<String> OF_TIMES =
      Set.of("hour", "minute", "second", "microsecond", "time_to_sec");
  private static final Set<String> RISING =
      Set.of("year", "to_days", "to_seconds", "unix_timestamp");

  private PartitionFunctions() {}

  /** The canonical SQL of the function, or of one of a partition's values. */
  static String sql(Expr expression) {
    StoredExpression stored = new StoredExpression(expression);
    for (Expr part : stored.parts()) {
      if (part instanceof Expr.UserVariable
          || part instanceof Expr.SystemVariable
          || part instanceof Expr.Assignment
          || (part instanceof Expr.Operation call
              && ExpressionUse.isUnrepeatable(call.name())
              && (call.arguments().isEmpty() || !call.name().equals("unix_timestamp")))) {
        throw new SqlException(
            ErrorCode.PARTITION_SYNTAX,
            String.valueOf(new SqlException(ErrorCode.PARTITION_FUNCTION_UNSTABLE).getMessage()));
      }
    }
    if (!Lists.allMatch(stored.parts(), PartitionFunctions::isAllowed)) {
      throw new SqlException(ErrorCode.PARTITION_FUNCTION_NOT_ALLOWED);
    }
    return stored.sql();
  }

  private static boolean isAllowed(Expr part) {
    return part instanceof Expr.Operation call
        ? ARITHMETIC.contains(call.name())
            || OF_DATES.contains(call.name())
            || OF_TIMES.contains(call.name())
            || call.name().equals("unix_timestamp")
        : part instanceof Expr.Name || part instanceof Expr.Literal || part instanceof Expr.Extract;
  }

  static boolean rises(Expr function) {
    return function instanceof Expr.Operation call
        && call.arguments().size() == 1
        && (RISING.contains(call.name())
            ? call.arguments().get(0) instanceof Expr.Name
            : call.name().equals("floor") && rises(call.arguments().get(0)));
  }

  /**
   * A function of dates must be given a column of a type that no time zone or sql_mode affects, and
   * only UNIX_TIMESTAMP may read a TIMESTAMP.
   */
  static void checkStable(StoredExpression function, Table table) {
    boolean stable = !function.columns().isEmpty();
    for (Expr part : function.parts()) {
      if (part instanceof Expr.Extract extract) {
        boolean ofDate = extract.unit().matches("YEAR.*|QUARTER|MONTH|DAY");
        Set<TypeKind> kinds = kindsOf(List.of(extract.value()), table);
        stable &=
            !extract.unit().equals("WEEK")
                && (kinds.contains(TypeKind.DATETIME)
                    || (!extract.unit().startsWith("DAY_")
                        && kinds.contains(ofDate ? TypeKind.DATE : TypeKind.TIME)));
      } else if (part instanceof Expr.Operation call) {
        Set<TypeKind> kinds = kindsOf(call.arguments(), table);
        stable &=
            call.name().equals("unix_timestamp")
                ? kinds.contains(TypeKind.TIMESTAMP)
                : !kinds.contains(TypeKind.TIMESTAMP)
                    && (ARITHMETIC.contains(call.name())
                        || kinds.contains(TypeKind.DATETIME)
                        || kinds.contains(
                            OF_DATES.contains(call.name()) ? TypeKind.DATE : TypeKind.TIME));
      }
    }
    if (!stable) {
      throw new SqlException(ErrorCode.PARTITION_FUNCTION_UNSTABLE);
    }
  }

  private static Set<TypeKind> kindsOf(List<Expr> arguments, Table table) {
    Set<TypeKind> kinds = EnumSet.noneOf(TypeKind.class);
    for (Expr.Name name : Iterables.filter(arguments, Expr.Name.class)) {
      kinds.add(requireNonNull(table.column(name.column())).type().kind());
    }
    return kinds;
  }
}
