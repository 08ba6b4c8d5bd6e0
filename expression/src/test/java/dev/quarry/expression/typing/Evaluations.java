package dev.quarry.expression.typing;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Evaluates expressions on columns, so that the vector loops run and nothing is folded. */
final class Evaluations {
  private Evaluations() {}

  static ColumnRef column(int id, SqlType type) {
    return new ColumnRef(id, "c" + id, type, true);
  }

  /** The boxed results for the boxed values of each column. */
  static List<Object> evaluate(
      Expression expression, EvaluationContext context, Map<ColumnRef, List<?>> input) {
    List<ColumnRef> columns = List.copyOf(input.keySet());
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = Vector.of(columns.get(i).type());
      input.get(columns.get(i)).forEach(vectors[i]::appendBoxed);
    }
    int rows = vectors[0].size();
    Vector result =
        Evaluator.of(expression, Scope.of(context).withInput(columns))
            .evaluate(new ColumnChunk(rows, vectors));
    return IntStream.range(0, rows).mapToObj(result::boxed).toList();
  }

  static List<Object> evaluate(Expression expression, Map<ColumnRef, List<?>> input) {
    return evaluate(expression, new EvaluationContext(), input);
  }
}
