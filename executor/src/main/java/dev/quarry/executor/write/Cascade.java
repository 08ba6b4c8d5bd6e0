package dev.quarry.executor.write;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.IndexDecoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Transaction;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one foreign key's action on the children of a parent that is deleted, or whose key
 * changes.
 */
final class Cascade {
  /** As in InnoDB, counting the statement's own table. */
  private static final int MAX_DEPTH = 15;

  /**
   * Children are found this many at a time, since the cursor cannot stay open while they are
   * written.
   */
  private static final int BATCH = 256;

  private final Reference reference;
  private final Table child;
  private final Index index;
  private final WriteTarget target;
  private final WriteContext context;
  private final ForeignKeys owner;
  private final ReferenceKey childKey;
  private final ByteBuilder high = new ByteBuilder();
  private final int[] parentPositions;
  private final List<Column> columns;
  private final ColumnChunk newValues;
  private final RowEncoder keyValues;
  private final Entry compared = new Entry();
  private final Cursor shared;
  private final Cursor exclusive;
  private final @Nullable IndexDecoder entries;
  private final RowReader rows;
  private final ByteBuilder rowKey = new ByteBuilder();
  private final BytesVector found = new BytesVector();

  // Made on first use, since references may form a cycle.
  private @Nullable TableWriter writer;
  private @Nullable RowUpdater updater;

  Cascade(Reference reference, ForeignKeys owner, WriteTarget target, WriteContext context) {
    this.reference = reference;
    this.owner = owner;
    this.target = target;
    this.context = context;
    child = reference.child();
    index = reference.childIndex();
    Table parent = requireNonNull(reference.parent());
    childKey = new ReferenceKey(parent, reference.key().parentColumns(), index);
    parentPositions = ReferenceKey.positions(parent, reference.key().parentColumns());
    columns = index.columns().subList(0, parentPositions.length);
    newValues = new ColumnChunk(columns.stream().map(Column::type).toList());
    keyValues = new RowEncoder(parentPositions);
    Transaction transaction = context.session.transaction();
    shared = transaction.openCursor(ParentCheck.SHARED);
    exclusive = transaction.openCursor(TableWriter.NEWEST);
    entries = index.isClustered() ? null : new IndexDecoder(child, index, List.of());
    rows = new RowReader(child, exclusive);
  }

  void parentDeleted(Vector[] parent, int row) {
    apply(reference.key().onDelete(), parent, null, row);
  }

  /** Any change of a byte counts, even one that the collation does not see. */
  void parentUpdated(Vector[] before, Vector[] after, int row) {
    keyValues.encode(before, row, compared.key.clear());
    keyValues.encode(after, row, compared.value.clear());
    if (!Entry.equal(compared.key, compared.value)) {
      apply(reference.key().onUpdate(), before, after, row);
    }
  }

  private void apply(
      ForeignKey.Action action, Vector[] before, Vector @Nullable [] after, int row) {
    if (!childKey.encode(before, row)) {
      return;
    }
    KeyCodec.advancePastPrefix(high.clear().append(childKey.key.slice()));
    // InnoDB does not let a cascade update a table that an update further up is changing.
    if (!action.changesChildren() || (after != null && owner.isUpdating(child))) {
      if (findChildren(shared, 1)) {
        throw referenced();
      }
      return;
    }
    boolean deletes = action == ForeignKey.Action.CASCADE && after == null;
    do {
      context.evaluation.checkCancelled();
      findChildren(exclusive, BATCH);
      for (int i = 0; i < found.size(); i++) {
        Vector[] current =
            rows.read(rowKey.clear().append(found.data(), found.start(i), found.end(i)));
        if (current == null) {
          continue;
        }
        context.countCascadedRow(child);
        if (deletes) {
          writer().delete(current, 0);
        } else {
          update(current, action == ForeignKey.Action.CASCADE ? after : null, row);
        }
        context.session.recordWrites(context.session.state(child), deletes ? -1 : 0, 1);
      }
    } while (found.size() == BATCH);
  }

  /** Collects the row keys of the next children, and moves the start of the range past them. */
  private boolean findChildren(Cursor cursor, int limit) {
    ByteBuilder low = childKey.key;
    found.clear();
    try (cursor) {
      cursor.seek(low.data(), low.length(), high.data(), high.length(), false);
      while (found.size() < limit && cursor.next()) {
        low.clear().append(cursor.key().data(), 0, cursor.key().length());
        if (entries != null) {
          entries.rowKey(cursor.key(), cursor.value(), rowKey);
        }
        found.append((entries == null ? low : rowKey).slice());
        low.append(0);
      }
    }
    return found.size() > 0;
  }

  private TableWriter writer() {
    if (writer == null) {
      if (owner.depth() >= MAX_DEPTH) {
        throw new SqlException(ErrorCode.CASCADE_TOO_DEEP, MAX_DEPTH);
      }
      writer = new TableWriter(child, target, owner, context);
    }
    return writer;
  }

  /**
   * @param parent the new parent, or null to set the key to NULL
   */
  private void update(Vector[] current, Vector @Nullable [] parent, int row) {
    newValues.clear();
    newValues.setSize(1);
    for (int i = 0; i < parentPositions.length; i++) {
      if (parent == null) {
        newValues.column(i).appendNull();
      } else if (fits(parent[parentPositions[i]], row, columns.get(i).type())) {
        newValues.column(i).append(parent[parentPositions[i]], row);
      } else {
        throw referenced();
      }
    }
    if (updater == null) {
      updater =
          new RowUpdater(
              writer(),
              target.rulesOf(child),
              columns,
              false,
              (column, at) -> {
                throw referenced();
              },
              context);
    }
    updater.prepare(current, newValues, 0);
    Index violated = updater.write(0);
    if (violated != null) {
      throw new SqlException(
          ErrorCode.CASCADED_DUPLICATE,
          reference.key().parentTable(),
          Duplicates.arguments(child, violated, updater.after(), 0)[0],
          child.name(),
          violated.name());
    }
  }

  /** A child's string column may be shorter than its parent's. */
  private static boolean fits(Vector values, int row, SqlType type) {
    if (values.isNull(row) || !(values instanceof BytesVector text)) {
      return true;
    }
    return (type.collation() == Collation.BINARY
            ? text.end(row) - text.start(row)
            : Utf8.length(text.data(), text.start(row), text.end(row)))
        <= type.length();
  }

  private SqlException referenced() {
    return new SqlException(ErrorCode.ROW_IS_REFERENCED, reference.description());
  }
}
