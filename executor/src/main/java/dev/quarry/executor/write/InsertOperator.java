package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.Constant;
import dev.quarry.kv.Transaction;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.ViewRules;
import dev.quarry.types.Lists;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** INSERT in all its forms, REPLACE, and the writing half of LOAD DATA. */
public final class InsertOperator extends WriteOperator {
  private static final Vector NO_ID_YET = Constant.of(0).toVector();

  private final Insert plan;
  private final Table table;
  private final Target target;
  private final TableWriter writer;
  private final PhysicalPlan source;
  private final Vector[] columns;
  private final RowRules rules;
  private final RowRules.NullReport nulls = this::reportNull;
  private final @Nullable IdAssigner ids;
  private final int idPosition;
  private final LongVector assignedIds = new LongVector();
  private final LongVector rowIds = new LongVector();
  private final @Nullable RowQueryRunner duplicateValues;
  private final @Nullable RowQueryRunner shownInView;
  private final @Nullable RowUpdater updater;

  /** The columns without a default that neither the statement nor a trigger has given a value. */
  private List<Column> omitted = List.of();

  public InsertOperator(
      Insert plan,
      Operator input,
      Function<RowQuery, RowQueryRunner> runners,
      WriteContext context) {
    super(input, plan.input(), plan.ignore(), context);
    this.plan = plan;
    duplicateValues =
        plan.onDuplicate() == null ? null : runners.apply(plan.onDuplicate().values());
    ViewRules view = plan.target().view();
    shownInView = view == null || view.shown() == null ? null : runners.apply(view.shown());
    table = plan.table();
    target = addTarget(plan.target(), runners);
    writer = target.writer;
    source = sourceOf(plan.input());
    columns = new Vector[table.storedColumns().size()];
    rules = new RowRules(target.rules, columns, null, context.evaluation);
    updater =
        plan.onDuplicate() == null
            ? null
            : target.updater(plan.onDuplicate().assigned(), this::reportAssignedNull);
    if (plan.replace() || updater != null) {
      writer.lockDuplicatesExclusively();
    }
    Column id = table.autoIncrementColumn();
    ids =
        id == null
            ? null
            : new IdAssigner(id, target.state.autoIncrement(), context, plan.listedRows());
    idPosition = id == null ? -1 : table.position(id);
  }

  private static PhysicalPlan sourceOf(PhysicalPlan input) {
    return input instanceof Calc calc ? sourceOf(calc.input()) : input;
  }

  @Override
  public void open() {
    if (ids != null) {
      ids.start();
    }
    super.open();
  }

  @Override
  void write(Chunk chunk) {
    takeColumns(chunk, 0, table.columns().size(), columns);
    if (target.has(TriggerTime.BEFORE_INSERT)) {
      fireBefore();
    }
    for (int i = 0; i < table.columns().size(); i++) {
      if (i != idPosition
          && columns[i].mayHaveNulls()
          && table.columns().get(i).generation() == null) {
        columns[i] = RowRules.withoutNulls(table.columns().get(i), columns[i], nulls);
      }
    }
    if (table.hasRowId()) {
      long first = target.state.rowIds().draw(chunk.size(), Long.MAX_VALUE);
      rowIds.clear();
      for (int row = 0; row < chunk.size(); row++) {
        rowIds.append(first + row);
      }
      columns[columns.length - 1] = rowIds;
    }
    rules.complete(chunk.size(), nulls);
    if (ids != null) {
      writeWithIds(ids, chunk);
      return;
    }
    for (int row = 0; row < chunk.size(); row++) {
      if (admit(row) && writeRow(chunk, row, false)) {
        target.fire(TriggerTime.AFTER_INSERT, columns, columns);
      }
    }
  }

  /** The triggers see an id that is yet to be drawn as 0. */
  private void fireBefore() {
    Vector given = idPosition < 0 ? null : columns[idPosition];
    if (given != null && given.isNull(0)) {
      columns[idPosition] = NO_ID_YET;
    }
    rules.preview(false);
    Vector[] shown = columns.clone();
    target.fire(TriggerTime.BEFORE_INSERT, columns, columns);
    omitted =
        Lists.filter(
            target.undefaulted,
            column -> columns[table.position(column)] == shown[table.position(column)]);
    if (given != null && columns[idPosition] == NO_ID_YET) {
      columns[idPosition] = given;
    }
  }

  private void writeWithIds(IdAssigner assigner, Chunk chunk) {
    LongVector given = (LongVector) columns[idPosition];
    assignedIds.clear();
    for (int row = 0; row < chunk.size(); row++) {
      columns[idPosition] = given;
      boolean admitted = admit(row);
      columns[idPosition] = assignedIds;
      boolean generated = admitted && IdAssigner.asksForId(given, row, context);
      long id = generated ? assigner.peek() : given.get(row);
      assignedIds.append(id);
      if (admitted && writeRow(chunk, row, generated)) {
        assigner.stored(id, generated);
        target.fire(TriggerTime.AFTER_INSERT, columns, columns);
      }
    }
  }

  private void reportNull(Column column, int row) {
    if (omitted.contains(column)) {
      target.reportNoDefault(column);
    } else if (source instanceof LoadFile) {
      context.evaluation.warn(
          ErrorCode.NULL_LOADED_INTO_NOT_NULL, column.name(), context.inputRows + row + 1);
    } else if (plan.listedRows() == 1 && !plan.ignore()) {
      // A lone row fails whatever the sql_mode.
      throw new SqlException(ErrorCode.BAD_NULL, column.name());
    } else {
      context.evaluation.warn(ErrorCode.BAD_NULL, column.name());
    }
  }

  /**
   * For ON DUPLICATE KEY UPDATE, a lenient sql_mode helps only several rows, or a table with a
   * trigger.
   */
  private void reportAssignedNull(Column column, int row) {
    if (plan.listedRows() <= 1 && !plan.ignore() && !target.has(TriggerTime.BEFORE_UPDATE)) {
      throw new SqlException(ErrorCode.BAD_NULL, column.name());
    }
    context.evaluation.warn(ErrorCode.BAD_NULL, column.name());
  }

  /** Counts a row, and returns whether it passes its checks. One that does not draws no id. */
  private boolean admit(int row) {
    context.inputRows++;
    try {
      target.checkView(columns, row);
      rules.check(row);
      return true;
    } catch (SqlException failure) {
      skip(failure, rowStart());
      return false;
    }
  }

  /** Returns whether the row was stored. */
  private boolean writeRow(Chunk chunk, int row, boolean idIsGenerated) {
    Transaction.Savepoint start =
        plan.replace() || updater != null ? transaction.savepoint() : rowStart();
    try {
      Index violated = writer.insert(columns, row);
      // A generated id is taken only when the ids have run out, and must not push a row out.
      while (violated != null
          && plan.replace()
          && !(idIsGenerated && violated.columns().get(0).autoIncrement())) {
        transaction.rollbackTo(requireNonNull(start));
        deleteRival(violated, row);
        start = transaction.savepoint();
        violated = writer.insert(columns, row);
      }
      if (violated == null) {
        target.count(1);
        return true;
      } else if (updater == null) {
        target.reject(violated, columns, row, start);
      } else {
        transaction.rollbackTo(requireNonNull(start));
        updateRival(updater, writer.readRival(violated, columns, row), chunk, row);
      }
    } catch (SqlException failure) {
      skip(failure, start);
    }
    return false;
  }

  private void deleteRival(Index violated, int row) {
    Vector[] rival = writer.readRival(violated, columns, row);
    if (shownInView != null && !shownInView.passes(rival, 0)) {
      throw new SqlException(ErrorCode.REPLACE_OUTSIDE_VIEW);
    }
    // At the last unique key of a table without children or DELETE triggers MySQL updates in place,
    // and does not count
    // a row that stays the same.
    if (!isLastUnique(violated)
        || target.has(TriggerTime.BEFORE_DELETE)
        || target.has(TriggerTime.AFTER_DELETE)
        || !target.rules.children().isEmpty()
        || writer.differ(rival, 0, withRowIdOf(rival, row), row)) {
      context.affectedRows++;
      context.duplicates++;
    }
    target.fire(TriggerTime.BEFORE_DELETE, rival, rival);
    writer.delete(rival, 0);
    target.fire(TriggerTime.AFTER_DELETE, rival, rival);
    target.addedRows--;
  }

  /** Gives the new row its rival's row id, so that it keeps its place. */
  private Vector[] withRowIdOf(Vector[] rival, int row) {
    if (table.hasRowId()) {
      rowIds.values()[row] = ((LongVector) rival[rival.length - 1]).get(0);
    }
    return columns;
  }

  private boolean isLastUnique(Index index) {
    List<Index> indexes = table.indexes();
    return indexes.stream().skip(indexes.indexOf(index) + 1L).noneMatch(Index::isUnique);
  }

  /** A row that changes counts as two. */
  private void updateRival(RowUpdater changer, Vector[] rival, Chunk chunk, int row) {
    context.evaluation.setRowsBefore(context.inputRows - 1);
    RowQueryRunner values = requireNonNull(duplicateValues);
    int width = table.columns().size();
    values.set(0, rival.length, rival, 0);
    values.set(rival.length, width, columns, row);
    values.setRest(rival.length + width, chunk, width, row);
    changer.prepare(rival, requireNonNull(values.run()), 0);
    if (target.update(changer, 0)) {
      context.affectedRows++;
      context.duplicates++;
      if (ids != null) {
        context.lastExplicitId = ((LongVector) changer.after()[idPosition]).get(0);
      }
    }
  }

  @Override
  boolean mayFire(TriggerTime time) {
    return plan.replace() || plan.onDuplicate() != null || time.write().equals("INSERT");
  }
}
