package dev.quarry.planner.bind;

import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The types that the places of a statement's markers suggest. Some drivers choose by them how to
 * send a value; the type of the value that they do send is the one that counts.
 */
final class MarkerTypes {
  private static final Set<String> WITH_LIKE_OPERANDS =
      Set.of(
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "+",
          "-",
          "*",
          "/",
          "div",
          "%",
          "ifnull",
          "coalesce",
          "nullif",
          "greatest",
          "least");
  private static final SqlType TEXT = SqlType.varchar(16_383);

  private final SqlType[] types;
  private final IdentityHashMap<Expr, SqlType> bound = new IdentityHashMap<>();

  MarkerTypes(int count) {
    types = new SqlType[count];
    Arrays.fill(types, TEXT);
  }

  List<SqlType> all() {
    return List.of(types);
  }

  /** Notes an expression's type, after those of its operands. */
  void note(Expr expression, SqlType type) {
    bound.put(expression, type);
    if (expression instanceof Expr.Operation call && WITH_LIKE_OPERANDS.contains(call.name())) {
      relate(call.arguments());
    } else if (expression instanceof Expr.Between between) {
      relate(List.of(between.value(), between.low(), between.high()));
    } else if (expression instanceof Expr.InList in) {
      relate(Plans.concat(List.of(in.value()), in.list()));
    } else if (expression instanceof Expr.Cast cast) {
      expect(cast.value(), type);
    }
  }

  private void relate(List<Expr> operands) {
    operands.stream()
        .map(operand -> bound.getOrDefault(operand, SqlType.NULL))
        .filter(type -> type.kind() != TypeKind.NULL)
        .findFirst()
        .ifPresent(type -> operands.forEach(operand -> expect(operand, type)));
  }

  void expect(Expr expression, SqlType type) {
    if (expression instanceof Expr.Marker marker) {
      types[marker.index()] = widest(type);
    }
  }

  private static SqlType widest(SqlType type) {
    TypeKind kind = type.kind();
    if (kind.isInteger()) {
      return type.unsigned() ? SqlType.UNSIGNED_BIGINT : SqlType.BIGINT;
    } else if (kind.isFloatingPoint()) {
      return SqlType.DOUBLE;
    } else if (kind == TypeKind.DECIMAL) {
      return SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, SqlType.MAX_DECIMAL_SCALE);
    }
    return kind.isTemporal() || kind == TypeKind.JSON ? type : TEXT;
  }
}
