package dev.quarry.operators.aggregate;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.aggregate.Accumulator;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.expression.aggregate.FewGroups;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.SelectedChunk;
import dev.quarry.types.vector.SideBySideChunk;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The key and the accumulators of each group, however the groups are found. */
final class GroupStates {
  private static final int[] NO_ROWS = {};

  private final Aggregation aggregation;
  private final EvaluationContext context;
  private final SideBySideChunk output = new SideBySideChunk();
  private final Aggregate[] aggregates;
  private ColumnChunk keys;
  private SelectedChunk keySlice;
  private @Nullable ColumnChunk results;
  private @Nullable ColumnChunk states;
  private @Nullable FewGroups fewGroups;
  private int count;
  private boolean freesWhenCleared;

  GroupStates(Aggregation aggregation, EvaluationContext context) {
    this.aggregation = aggregation;
    this.context = context;
    aggregates = new Aggregate[aggregation.aggFuncs().size()];
    allocate();
  }

  private void allocate() {
    List<SqlType> keyTypes = aggregation.keyTypes();
    keys = new ColumnChunk(keyTypes);
    keySlice = new SelectedChunk(keyTypes);
    int firstInput = keys.width();
    for (int i = 0; i < aggregates.length; i++) {
      aggregates[i] =
          new Aggregate(aggregation.aggFuncs().get(i), aggregation.mode(), firstInput, context);
      firstInput += aggregates[i].inputs.length;
    }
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
    FewGroups few =
        count > 1
                && aggregates.length > 1
                && aggregation.mode() != AggregateMode.FINAL
                && FewGroups.suits(count, inputs.size())
            ? fewGroups(groups, inputs.size())
            : null;
    for (Aggregate aggregate : aggregates) {
      aggregate.accumulate(inputs, groups, aggregation.mode(), count == 1, few);
    }
  }

  private FewGroups fewGroups(int[] groups, int rows) {
    if (fewGroups == null) {
      fewGroups = new FewGroups();
    }
    fewGroups.set(groups, count, rows);
    return fewGroups;
  }

  /** The keys and final values of some neighbouring groups. */
  Chunk results(int first, int groupCount) {
    if (results == null) {
      results = new ColumnChunk(0, new Vector[aggregates.length]);
      for (int i = 0; i < aggregates.length; i++) {
        results.setColumn(i, Vector.of(aggregation.aggFuncs().get(i).type()));
      }
    }
    results.clear();
    for (int i = 0; i < aggregates.length; i++) {
      aggregates[i].accumulator.appendResult(first, first + groupCount, results.column(i));
    }
    return withKeys(results, first, groupCount);
  }

  /** Their keys and partial states. */
  Chunk states(int first, int groupCount) {
    if (states == null) {
      states =
          new ColumnChunk(
              aggregation.aggFuncs().stream().flatMap(call -> call.stateTypes().stream()).toList());
    }
    states.clear();
    int column = 0;
    for (int i = 0; i < aggregates.length; i++) {
      Vector[] own = new Vector[aggregation.aggFuncs().get(i).stateTypes().size()];
      for (int part = 0; part < own.length; part++) {
        own[part] = states.column(column++);
      }
      aggregates[i].accumulator.appendState(first, first + groupCount, own);
    }
    return withKeys(states, first, groupCount);
  }

  private Chunk withKeys(ColumnChunk values, int first, int groupCount) {
    values.setSize(groupCount);
    return output.set(keySlice.selectRange(keys, first, groupCount), values);
  }

  /** Makes the next {@link #clear} give the room up, which it otherwise keeps. */
  void freeWhenCleared() {
    freesWhenCleared = true;
  }

  void clear() {
    if (freesWhenCleared) {
      freesWhenCleared = false;
      count = 0;
      results = null;
      states = null;
      output.set(Evaluator.ONE_ROW, Evaluator.ONE_ROW);
      allocate();
    }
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

    Aggregate(AggregateCall call, AggregateMode mode, int firstInput, EvaluationContext context) {
      this.firstInput = firstInput;
      accumulator = call.newAccumulator(context);
      distinct = call.distinct() ? new DistinctArguments(Scope.typesOf(call.arguments())) : null;
      inputs =
          new Vector
              [mode == AggregateMode.FINAL ? call.stateTypes().size() : call.arguments().size()];
    }

    void accumulate(
        Chunk chunk,
        int[] groups,
        AggregateMode mode,
        boolean hasOneGroup,
        @Nullable FewGroups few) {
      for (int i = 0; i < inputs.length; i++) {
        inputs[i] = chunk.column(firstInput + i);
      }
      if (mode == AggregateMode.FINAL) {
        accumulator.merge(inputs, groups, chunk.size());
      } else if (distinct != null) {
        distinct.addUnseen(inputs, groups, chunk.size(), accumulator);
      } else if (hasOneGroup) {
        accumulator.addToOnlyGroup(inputs, groups, chunk.size());
      } else if (few != null) {
        accumulator.addToFewGroups(inputs, groups, chunk.size(), few);
      } else {
        accumulator.add(inputs, groups, chunk.size());
      }
    }
  }
}
