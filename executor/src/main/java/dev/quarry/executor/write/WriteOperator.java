package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.TableState;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.Warning;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.Transaction.Savepoint;
import dev.quarry.operators.Operator;
import dev.quarry.operators.RowByRowOperator;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.Lists;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Feeds all of its input to the writers of a statement's tables. */
abstract class WriteOperator implements Operator {
  final WriteContext context;
  final Transaction transaction;
  private Operator input;
  private boolean firesTriggers;
  private final PhysicalPlan inputPlan;
  private final boolean ignore;
  private final List<Target> targets = new ArrayList<>();
  private boolean done;

  /** A table that is written, and what the statement has done to it. */
  final class Target {
    final Table table;
    final TableRules rules;
    final TableState state;
    final TableWriter writer;
    final List<Column> undefaulted;
    private final Map<TriggerTime, RowTriggers> triggers = new EnumMap<>(TriggerTime.class);
    private final @Nullable View view;
    final @Nullable RowQueryRunner viewCheck;
    long addedRows;
    long modifiedRows;

    private Target(WriteTarget plan, @Nullable RowQueryRunner viewCheck) {
      this.viewCheck = viewCheck;
      view = plan.view() == null ? null : plan.view().view();
      table = plan.table();
      rules = plan.rulesOf(table);
      state = context.session.state(table);
      writer = new TableWriter(table, plan, null, context);
      undefaulted = plan.undefaulted();
      for (Trigger trigger : context.session.schema().triggersOf(table)) {
        triggers.computeIfAbsent(trigger.time(), time -> context.triggers.of(table, time));
      }
    }

    /** See {@link RowTriggers#fire}. */
    void fire(TriggerTime time, Vector[] old, Vector[] changed) {
      RowTriggers due = triggers.get(time);
      if (due != null) {
        due.fire(old, changed);
      }
    }

    boolean has(TriggerTime time) {
      return triggers.containsKey(time);
    }

    void reportNoDefault(Column column) {
      if (view != null && WriteOperator.this instanceof InsertOperator) {
        context.evaluation.warn(ErrorCode.NO_DEFAULT_FOR_VIEW_FIELD, view.database(), view.name());
      } else {
        context.evaluation.warn(ErrorCode.NO_DEFAULT_FOR_FIELD, column.name());
      }
    }

    /** Counts a row that was added (1), changed (0) or deleted (-1). */
    void count(int growth) {
      addedRows += growth;
      modifiedRows++;
      context.affectedRows++;
    }

    RowUpdater updater(List<Column> assigned) {
      return updater(
          assigned, (column, row) -> context.evaluation.warn(ErrorCode.BAD_NULL, column.name()));
    }

    RowUpdater updater(List<Column> assigned, RowRules.NullReport nulls) {
      return new RowUpdater(writer, rules, assigned, true, nulls, context)
          .firing(triggers.get(TriggerTime.BEFORE_UPDATE));
    }

    /** Fails if the row would not show in a view that it is written through WITH CHECK OPTION. */
    void checkView(Vector[] columns, int row) {
      if (viewCheck != null && view != null && !viewCheck.passes(columns, row)) {
        throw new SqlException(ErrorCode.VIEW_CHECK_FAILED, view.database(), view.name());
      }
    }

    /** Writes a row of a prepared batch, and returns whether it changed. */
    boolean update(RowUpdater updater, int row) {
      if (!updater.changes(row)) {
        context.unchangedRows++;
        fire(TriggerTime.AFTER_UPDATE, updater.before(), updater.before());
        return false;
      }
      Savepoint start = rowStart();
      try {
        checkView(updater.after(), row);
        Index violated = updater.write(row);
        if (violated != null) {
          reject(violated, updater.after(), row, start);
          return false;
        }
      } catch (SqlException failure) {
        skip(failure, start);
        return false;
      }
      count(0);
      fire(TriggerTime.AFTER_UPDATE, updater.before(), updater.after());
      return true;
    }

    /** Fails the statement on a duplicate, or under IGNORE undoes the row and warns. */
    void reject(Index index, Vector[] columns, int row, @Nullable Savepoint start) {
      if (!ignore) {
        throw Duplicates.error(table, index, columns, row);
      }
      transaction.rollbackTo(requireNonNull(start));
      context.duplicates++;
      context.evaluation.report(
          Warning.Level.WARNING,
          ErrorCode.DUPLICATE_ENTRY,
          Duplicates.arguments(table, index, columns, row));
    }
  }

  WriteOperator(Operator input, PhysicalPlan inputPlan, boolean ignore, WriteContext context) {
    this.inputPlan = inputPlan;
    this.input = input;
    this.ignore = ignore;
    this.context = context;
    transaction = context.session.transaction();
  }

  final Target addTarget(WriteTarget plan) {
    return add(new Target(plan, null));
  }

  final Target addTarget(WriteTarget plan, Function<RowQuery, RowQueryRunner> runners) {
    RowQuery check = plan.view() == null ? null : plan.view().check();
    return add(new Target(plan, check == null ? null : runners.apply(check)));
  }

  private Target add(Target target) {
    targets.add(target);
    if (!firesTriggers && Lists.anyMatch(List.copyOf(target.triggers.keySet()), this::mayFire)) {
      firesTriggers = true;
      input = new RowByRowOperator(input, Scope.typesOf(inputPlan.output()));
    }
    return target;
  }

  abstract void write(Chunk chunk);

  abstract boolean mayFire(TriggerTime time);

  @Override
  public void open() {

    context.resetCounts();
    done = false;
    input.open();
  }

  @Override
  public final @Nullable Chunk next(int wanted) {
    for (boolean first = true; !done; first = false) {
      context.evaluation.setRowsBefore(context.inputRows);
      context.evaluation.checkCancelled();
      Chunk chunk = input.next(Chunk.CAPACITY);
      done = chunk == null;
      for (int i = 0; i < targets.size(); i++) {
        Target target = targets.get(i);
        if (first) {
          start(target, done);
        }
        if (done) {
          context.session.recordWrites(target.state, target.addedRows, target.modifiedRows);
        }
      }
      if (chunk != null) {
        context.checkShort(context.inputRows + chunk.size());
        write(chunk);
      }
    }
    return null;
  }

  private void start(Target target, boolean empty) {
    target.addedRows = 0;
    target.modifiedRows = 0;
    // A trigger may yet give them values.
    boolean reports =
        !empty && !(this instanceof InsertOperator && target.has(TriggerTime.BEFORE_INSERT));
    for (int i = 0; reports && i < target.undefaulted.size(); i++) {
      target.reportNoDefault(target.undefaulted.get(i));
    }
  }

  /** Points the targets at the chunk's columns from {@code first} on. */
  static void takeColumns(Chunk chunk, int first, int count, Vector[] targets) {
    for (int i = 0; i < count; i++) {
      targets[i] = chunk.column(first + i);
    }
  }

  /** Where IGNORE can undo a row to. */
  final @Nullable Savepoint rowStart() {
    return ignore ? transaction.savepoint() : null;
  }

  /**
   * Fails the statement, unless IGNORE makes a warning of the constraint that a row has violated.
   */
  final void skip(SqlException failure, @Nullable Savepoint start) {
    ErrorCode code = failure.code();
    if (!ignore
        || (code != ErrorCode.CHECK_VIOLATED
            && code != ErrorCode.VIEW_CHECK_FAILED
            && code != ErrorCode.NO_PARTITION_FOR_VALUE
            && code != ErrorCode.ROW_OUTSIDE_PARTITIONS
            && code != ErrorCode.NO_REFERENCED_ROW
            && code != ErrorCode.ROW_IS_REFERENCED)) {
      throw failure;
    }
    transaction.rollbackTo(requireNonNull(start));
    context.evaluation.add(Warning.of(Warning.Level.WARNING, failure));
  }

  @Override
  public void close() {
    input.close();
  }
}
