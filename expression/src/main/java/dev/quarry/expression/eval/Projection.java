package dev.quarry.expression.eval;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Dictionary;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chunk that a list of expressions makes of another. Plain columns are passed on unread, and a
 * repeated expression is computed once.
 */
public final class Projection extends Chunk {
  private static final int COMPUTED = -1;

  private final int[] sourceColumns;
  private final @Nullable Evaluator[] evaluators;
  private final Vector[] values;
  private final List<FunctionEvaluator> longStrings;
  private Chunk input = Evaluator.ONE_ROW;

  public Projection(List<? extends Expression> expressions, Scope scope) {
    int width = expressions.size();
    sourceColumns = new int[width];
    evaluators = new Evaluator[width];
    values = new Vector[width];
    EvaluatorBuilder builder = new EvaluatorBuilder(scope);
    for (int i = 0; i < width; i++) {
      Expression expression = expressions.get(i);
      sourceColumns[i] =
          expression instanceof ColumnRef ? scope.input().indexOf(expression) : COMPUTED;
      if (sourceColumns[i] == COMPUTED) {
        evaluators[i] =
            expression instanceof Constant constant && constant.value() instanceof byte[]
                ? coded(constant)
                : builder.build(expression);
        if (!expression.arguments().isEmpty() && expression.isDeterministic()) {
          int column = i;
          builder.reuse(expression, chunk -> values[column]);
        }
      }
    }
    longStrings = builder.longStrings();
  }

  /**
   * As a dictionary's only entry, a string that labels many rows is looked at once by those who
   * group them.
   */
  private static Evaluator coded(Constant string) {
    BytesVector value = new BytesVector();
    value.resetToCodes(new Dictionary((BytesVector) string.toVector()), 1)[0] = 0;
    return new Broadcast(input -> value, string.type());
  }

  /** Whether some function's results may be so long that few rows should be computed at once. */
  public boolean mayMakeLongStrings() {
    return !longStrings.isEmpty();
  }

  /** What those results took for each of the last rows. Asking forgets it. */
  public long takeBytesPerRow() {
    long bytes = 0;
    for (int i = 0; i < longStrings.size(); i++) {
      bytes += longStrings.get(i).takeBytesPerRow();
    }
    return bytes;
  }

  /**
   * Adds those of {@code wanted} that a list lacks, and returns where each of them stands in it.
   */
  public static int[] include(List<Expression> list, List<Expression> wanted) {
    int[] positions = new int[wanted.size()];
    for (int i = 0; i < positions.length; i++) {
      if (!list.contains(wanted.get(i))) {
        list.add(wanted.get(i));
      }
      positions[i] = list.indexOf(wanted.get(i));
    }
    return positions;
  }

  /** Computes the expressions for a chunk's rows, and returns itself. */
  public Chunk apply(Chunk chunk) {
    input = chunk;
    for (int i = 0; i < evaluators.length; i++) {
      Evaluator evaluator = evaluators[i];
      if (evaluator != null) {
        values[i] = evaluator.evaluate(chunk);
      }
    }
    return this;
  }

  @Override
  public int size() {
    return input.size();
  }

  @Override
  public int width() {
    return values.length;
  }

  @Override
  public Vector column(int index) {
    return sourceColumns[index] == COMPUTED ? values[index] : input.column(sourceColumns[index]);
  }

  @Override
  public void gather(int column, int[] rows, int count, Vector target) {
    if (sourceColumns[column] == COMPUTED) {
      target.gather(values[column], rows, count);
    } else {
      input.gather(sourceColumns[column], rows, count, target);
    }
  }
}
