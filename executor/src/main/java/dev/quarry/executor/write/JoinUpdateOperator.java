package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Column;
import dev.quarry.operators.Interner;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.RowQuery;
import dev.quarry.planner.physical.Update;
import dev.quarry.types.SqlType;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * UPDATE of the tables of a join. A row that the join gives many times gets the values of the
 * first.
 */
public final class JoinUpdateOperator extends WriteOperator {
  private final List<Part> parts = new ArrayList<>();
  private final Reservation memory;
  private final BytesVector key = new BytesVector();

  /** One table's share of the input, and the keys of its rows that have come so far. */
  private static final class Part {
    final Target target;
    final RowUpdater updater;
    final int firstColumn;
    final Vector[] columns;
    final ColumnChunk values;
    Interner seen = newKeySet();

    Part(Target target, List<Column> assigned, int firstColumn) {
      this.target = target;
      this.firstColumn = firstColumn;
      updater = target.updater(assigned).inJoin();
      columns = new Vector[target.table.storedColumns().size()];
      values = new ColumnChunk(assigned.stream().map(Column::type).toList());
    }
  }

  public JoinUpdateOperator(
      Update plan,
      Operator input,
      Function<RowQuery, RowQueryRunner> runners,
      WriteContext context,
      MemoryBudget budget) {
    super(input, plan.input(), plan.ignore(), context);
    memory = new Reservation(budget);
    int first = 0;
    for (Update.Change change : plan.changes()) {
      Part part = new Part(addTarget(change.target(), runners), change.assigned(), first);
      parts.add(part);
      RowQueryRunner check = part.target.viewCheck;
      first += (check == null ? part.columns.length : check.width()) + change.assigned().size();
    }
  }

  private static Interner newKeySet() {
    return new Interner(SqlType.varbinary(Short.MAX_VALUE));
  }

  @Override
  void write(Chunk chunk) {
    long bytes = 0;
    for (Part part : parts) {
      takeColumns(chunk, part.firstColumn, part.columns.length, part.columns);
      bytes += part.seen.retainedBytes();
    }
    memory.cover(bytes);
    for (int row = 0; row < chunk.size(); row++) {
      for (int i = 0; i < parts.size(); i++) {
        write(parts.get(i), chunk, row);
      }
    }
  }

  private void write(Part part, Chunk chunk, int row) {
    ByteBuilder rowKey = part.target.writer.keyOf(part.columns, row);
    if (rowKey == null) {
      return;
    }
    key.clear();
    key.append(rowKey.slice());
    int known = part.seen.values().size();
    // The row is read again, since another alias or a cascade may have changed its other columns.
    Vector[] current =
        part.seen.intern(key, 0) < known ? null : part.target.writer.reread(part.columns, row);
    if (current == null) {
      return;
    }
    part.values.clear();
    part.values.setSize(1);
    for (int i = 0; i < part.values.width(); i++) {
      part.values.column(i).append(chunk.column(part.firstColumn + part.columns.length + i), row);
    }
    if (part.target.viewCheck != null) {
      int others = part.firstColumn + part.columns.length + part.values.width();
      part.target.viewCheck.setRest(part.columns.length, chunk, others, row);
    }
    context.inputRows++;
    part.updater.prepare(current, part.values, 0);
    part.target.update(part.updater, 0);
  }

  @Override
  public void close() {
    parts.forEach(part -> part.seen = newKeySet());
    memory.release();
    super.close();
  }

  @Override
  boolean mayFire(TriggerTime time) {
    return time.write().equals("UPDATE");
  }
}
