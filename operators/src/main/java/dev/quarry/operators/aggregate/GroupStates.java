package dev.quarry.operators.aggregate;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.aggregate.Accumulator;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.SideBySideChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The key and the accumulators of each group, however the groups are found. */
final class GroupStates {
  private static final int[] NO_ROWS = {};

  private final AggregateMode mode;
  private final ColumnChunk keys;
  private final Aggregate[] aggregates;
  private final SelectedChunk keySlice;
  private final ColumnChunk results;
  private final SideBySideChunk output = new SideBySideChunk();
  private int count;

  GroupStates(Aggregation aggregation, EvaluationContext context) {
    mode = aggregation.mode();
    keys = new ColumnChunk(aggregation.keyTypes());
    keySlice = new SelectedChunk(aggregation.keyTypes());
    aggregates = new Aggregate[aggregation.aggFuncs().size()];
    List<Vector> resultColumns = new ArrayList<>();
    int firstInput = keys.width();
    for (int i = 0; i < aggregates.length; i++) {
      aggregates[i] = new Aggregate(aggregation.aggFuncs().get(i), mode, firstInput, context);
      firstInput += aggregates[i].inputs.length;
      Collections.addAll(resultColumns, aggregates[i].outputs);
    }
    results = new ColumnChunk(0, resultColumns.toArray(Vector[]::new));
  }

  int count() {
    return count;
  }

  ColumnChunk keys() {
    return keys;
  }

  /** Starts a group for each of the listed rows. */
  void addGroups(Chunk inputs, int[] rows, int newGroups) {
    keys.appendRows(inputs, rows, newGroups);
    count += newGroups;
    for (Aggregate aggregate : aggregates) {
      aggregate.accumulator.grow(count);
    }
  }

  /** Starts the one group of an aggregation that has no keys. */
  void addOnlyGroup() {
    addGroups(keys, NO_ROWS, 1);
  }

  void accumulate(Chunk inputs, int[] groups) {
    for (Aggregate aggregate : aggregates) {
      aggregate.accumulate(inputs, groups, mode);
    }
  }

  /** The output rows of some neighbouring groups. */
  Chunk output(int first, int groupCount) {
    results.clear();
    for (Aggregate aggregate : aggregates) {
      if (mode == AggregateMode.PARTIAL) {
        aggregate.accumulator.appendState(first, first + groupCount, aggregate.outputs);
      } else {
        aggregate.accumulator.appendResult(first, first + groupCount, aggregate.outputs[0]);
      }
    }
    results.setSize(groupCount);
    return output.set(keySlice.selectRange(keys, first, groupCount), results);
  }

  void clear() {
    keys.clear();
    for (Aggregate aggregate : aggregates) {
      aggregate.accumulator.clear(count);
      if (aggregate.distinct != null) {
        aggregate.distinct.clear();
      }
    }
    count = 0;
  }

  long retainedBytes() {
    long bytes = keys.retainedBytes();
    for (Aggregate aggregate : aggregates) {
      bytes +=
          aggregate.accumulator.retainedBytes()
              + (aggregate.distinct == null ? 0 : aggregate.distinct.retainedBytes());
    }
    return bytes;
  }

  private static final class Aggregate {
    final Accumulator accumulator;
    final @Nullable DistinctArguments distinct;
    final int firstInput;
    final Vector[] inputs;
    final Vector[] outputs;

    Aggregate(AggregateCall call, AggregateMode mode, int firstInput, EvaluationContext context) {
      this.firstInput = firstInput;
      accumulator = call.newAccumulator(context);
      distinct = call.distinct() ? new DistinctArguments(Scope.typesOf(call.arguments())) : null;
      inputs =
          new Vector
              [mode == AggregateMode.FINAL ? call.stateTypes().size() : call.arguments().size()];
      List<SqlType> outputTypes =
          mode == AggregateMode.PARTIAL ? call.stateTypes() : List.of(call.type());
      outputs = outputTypes.stream().map(Vector::of).toArray(Vector[]::new);
    }

    void accumulate(Chunk chunk, int[] groups, AggregateMode mode) {
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = chunk.column(firstInput + i);
      }
      if (mode == AggregateMode.FINAL) {
        accumulator.merge(inputs, groups, chunk.size());
      } else if (distinct != null) {
        distinct.addUnseen(inputs, groups, chunk.size(), accumulator);
      } else {
        accumulator.add(inputs, groups, chunk.size());
      }
    }
  }
}
