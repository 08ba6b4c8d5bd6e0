package dev.quarry.expression.eval;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Dictionary;
import dev.quarry.types.vector.Lookup;
import dev.quarry.types.vector.Vector;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes a function of one string column once per dictionary entry, instead of once per row. */
final class DictionaryEvaluator implements Evaluator {
  private final Evaluator column;
  private final Evaluator perValue;
  private final SqlType type;
  private final ColumnChunk values = new ColumnChunk(0, new BytesVector());
  private final Vector result;
  private @Nullable Dictionary dictionary;
  private @Nullable Lookup resultOfCode;
  private long rowsSeen;

  DictionaryEvaluator(Evaluator column, Evaluator perValue, SqlType type) {
    this.column = column;
    this.perValue = perValue;
    this.type = type;
    result = Vector.of(type);
  }

  /** The one column that decides the expression's value, if it is a string. */
  static @Nullable ColumnRef soleTextColumn(Expression expression) {
    // Entries that no row uses are evaluated too, and results outlive an execution.
    boolean pure =
        !expression.mayFail()
            && expression.isDeterministic()
            && !expression.callsFunctionWith(ScalarFunction.Trait.READS_CONTEXT)
            && !expression.readsParameter();
    if (!pure
        || expression.anyMatch(
            part ->
                part instanceof ColumnRef
                    && part.type().representation() != Representation.BYTES)) {
      return null;
    }
    Set<ColumnRef> columns = expression.columns();
    return columns.size() == 1 ? columns.iterator().next() : null;
  }

  @Override
  public Vector evaluate(Chunk input) {
    BytesVector strings = (BytesVector) column.evaluate(input);
    Dictionary entries = strings.dictionary();
    if (entries != dictionary) {
      dictionary = entries;
      resultOfCode = null;
      rowsSeen = 0;
    }
    rowsSeen += strings.size();
    if (entries == null || !entries.isWorthReading(rowsSeen)) {
      return evaluateEach(strings);
    }
    if (resultOfCode == null) {
      Vector copy = Vector.of(type);
      copy.appendAll(evaluateEach(entries.entries()));
      resultOfCode = new Lookup(copy);
    }
    resultOfCode.gather(strings.codes(), strings.size(), result);
    return result;
  }

  private Vector evaluateEach(BytesVector strings) {
    values.setColumn(0, strings);
    values.setSize(strings.size());
    return perValue.evaluate(values);
  }
}
