package dev.quarry.expression.eval;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where an expression finds its columns: in the chunks that it is given, or else in the current row
 * of an enclosing operator.
 *
 * @param outer by column id, a vector whose one row the enclosing operator replaces
 */
public record Scope(EvaluationContext context, List<ColumnRef> input, Map<Integer, Vector> outer) {
  /** A scope with no columns. */
  public static Scope of(EvaluationContext context) {
    return new Scope(context, List.of(), Map.of());
  }

  public Scope withInput(List<ColumnRef> columns) {
    return new Scope(context, columns, outer);
  }

  /** Adds outer columns, whose values are the one row of {@code row}. */
  public Scope withOuter(List<ColumnRef> columns, Chunk row) {
    Map<Integer, Vector> wider = new HashMap<>(outer);
    for (int i = 0; i < columns.size(); i++) {
      wider.put(columns.get(i).id(), row.column(i));
    }
    return new Scope(context, input, wider);
  }

  public List<SqlType> inputTypes() {
    return typesOf(input);
  }

  public static List<SqlType> typesOf(List<? extends Expression> expressions) {
    return Lists.map(expressions, Expression::type);
  }

  /** Whether the expression has one value for all rows of a chunk. */
  public boolean isRowIndependent(Expression expression) {
    return expression.isDeterministic() && !expression.readsAnyOf(input);
  }
}
