package dev.quarry.operators;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.SortKey;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts its input, stably. Under a limit it is a top-N: it keeps only the rows that can still be
 * among the first, and leaves skipping and stopping to a {@link LimitOperator} above it.
 */
public final class SortOperator implements Operator {
  private final Operator input;
  private final RowLimit limit;
  private final EvaluationContext context;

  /** The input's columns, then the keys that are not among them. */
  private final Projection withKeys;

  private final int[] keyColumns;
  private final Ordering[] orderings;
  private final boolean[] descending;
  private final Vector[] storedKeys;
  private final Vector[] newKeys;
  private final IntComparator byKeys;
  private final Reservation orderMemory;
  private final List<SqlType> outputTypes;
  private RowBuffer buffer;
  private RowBuffer spare;
  private SelectedChunk output;
  private int[] order = {};
  private int[] scratch = {};
  private int position;
  private int end;
  private boolean sorted;

  public SortOperator(
      Operator input, List<SortKey> keys, RowLimit limit, Scope scope, MemoryBudget memory) {
    this.input = input;
    this.limit = limit;
    context = scope.context();
    List<Expression> columns = new ArrayList<>(scope.input());
    keyColumns = Projection.include(columns, keys.stream().map(SortKey::expression).toList());
    orderings = new Ordering[keys.size()];
    descending = new boolean[keys.size()];
    for (int i = 0; i < keys.size(); i++) {
      orderings[i] = Ordering.of(keys.get(i).expression().type());
      descending[i] = keys.get(i).descending();
    }
    withKeys = new Projection(columns, scope);
    storedKeys = new Vector[keys.size()];
    newKeys = new Vector[keys.size()];
    byKeys = (a, b) -> compare(storedKeys, a, b);
    buffer = new RowBuffer(Scope.typesOf(columns), memory);
    spare = new RowBuffer(Scope.typesOf(columns), memory);
    orderMemory = new Reservation(memory);
    outputTypes = scope.inputTypes();
    output = new SelectedChunk(outputTypes);
  }

  @Override
  public void open() {
    sorted = false;
    input.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (!sorted) {
      sortInput();
      sorted = true;
    }
    int count = Math.min(Chunk.CAPACITY, end - position);
    if (count == 0) {
      return null;
    }
    System.arraycopy(order, position, scratch, 0, count);
    position += count;
    return output.select(buffer.rows(), scratch, count);
  }

  private void sortInput() {
    long keep = limit.rowsToRead(context);
    boolean bounded = false;
    for (Chunk chunk = input.next(Chunk.CAPACITY);
        chunk != null && keep > 0;
        chunk = input.next(Chunk.CAPACITY)) {
      Chunk rows = withKeys.apply(chunk);
      if (bounded) {
        appendRowsBefore((int) keep - 1, rows);
      } else {
        buffer.appendAll(rows);
      }
      if (buffer.size() >= Chunk.CAPACITY && buffer.size() / 2 >= keep) {
        keepFirst((int) keep);
        bounded = true;
      }
    }
    sort();
    position = 0;
    end = (int) Math.min(keep, buffer.size());
  }

  private void appendRowsBefore(int bound, Chunk rows) {
    findKeys(buffer.rows(), storedKeys);
    findKeys(rows, newKeys);
    scratch = Capacities.atLeast(scratch, rows.size());
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (compare(newKeys, row, bound) < 0) {
        scratch[count++] = row;
      }
    }
    if (count > 0) {
      buffer.appendRows(rows, scratch, count);
    }
  }

  private void keepFirst(int count) {
    sort();
    RowBuffer kept = spare;
    kept.appendRows(buffer.rows(), order, count);
    spare = buffer;
    spare.clear();
    buffer = kept;
  }

  private void sort() {
    int size = buffer.size();
    orderMemory.cover(2L * size * Integer.BYTES);
    order = Capacities.atLeast(order, size);
    scratch = Capacities.atLeast(scratch, size);
    for (int row = 0; row < size; row++) {
      order[row] = row;
      scratch[row] = row;
    }
    findKeys(buffer.rows(), storedKeys);
    IntArrays.mergeSort(order, 0, size, byKeys, scratch);
    context.checkCancelled();
  }

  private void findKeys(Chunk rows, Vector[] keys) {
    for (int i = 0; i < keys.length; i++) {
      keys[i] = rows.column(keyColumns[i]);
    }
  }

  private int compare(Vector[] keys, int row, int storedRow) {
    for (int i = 0; i < keys.length; i++) {
      int result = orderings[i].compare(keys[i], row, storedKeys[i], storedRow);
      if (result != 0) {
        return descending[i] ? -result : result;
      }
    }
    return 0;
  }

  @Override
  public void close() {
    input.close();
    if (orderMemory.release()) {
      order = IntArrays.EMPTY_ARRAY;
      scratch = IntArrays.EMPTY_ARRAY;
      output = new SelectedChunk(outputTypes);
    }
    Arrays.fill(storedKeys, null);
    buffer.release();
    spare.release();
  }
}
