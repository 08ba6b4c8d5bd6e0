package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Reference;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.WaitPolicy;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that a child's parent exists. A {@link #SHARED} cursor also makes sure that it stays.
 */
final class ParentCheck {
  static final ReadMode SHARED =
      ReadMode.locking(LockMode.SHARED, WaitPolicy.WAIT).seeingStatement();

  private final Reference reference;
  private final int[] positions;
  private final Cursor parents;

  /** Null if there is no parent table, so that only keys with a NULL pass. */
  private final @Nullable ReferenceKey parentKey;

  ParentCheck(Reference reference, Cursor parents) {
    this.reference = reference;
    positions = ReferenceKey.positions(reference.child(), reference.key().columns());
    this.parents = parents;
    Index index = reference.parentIndex();
    parentKey =
        index == null
            ? null
            : new ReferenceKey(reference.child(), reference.key().columns(), index);
  }

  void check(Vector[] columns, int row) {
    boolean passes =
        parentKey == null
            ? ReferenceKey.hasNull(positions, columns, row)
            : !parentKey.encode(columns, row)
                || parents.get(parentKey.key.data(), parentKey.key.length());
    if (!passes) {
      throw new SqlException(ErrorCode.NO_REFERENCED_ROW, reference.description());
    }
  }
}
