package dev.quarry.executor.write;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Enforces the foreign keys from and to one table, for its writer. Indexes are known by their
 * position in the table.
 *
 * <p>As in InnoDB, a parent is locked just before the child's index entry is written. Written
 * first, the entry would hold up a transaction that has locked the parent and now looks for its
 * children, and the two would deadlock.
 */
final class ForeignKeys {
  private final Table table;
  private final WriteContext context;

  /** Those of the table whose cascade is writing this one. */
  private final @Nullable ForeignKeys cause;

  private final ParentCheck[][] parents;
  private final Cascade[][] children;
  private boolean updating;

  ForeignKeys(Table table, WriteTarget target, @Nullable ForeignKeys cause, WriteContext context) {
    this.table = table;
    this.cause = cause;
    this.context = context;
    TableRules rules = target.rulesOf(table);
    List<Index> indexes = table.ordinaryIndexes();
    parents = new ParentCheck[indexes.size()][];
    children = new Cascade[indexes.size()][];
    for (int i = 0; i < indexes.size(); i++) {
      Index index = indexes.get(i);
      parents[i] =
          rules.parents().stream()
              .filter(reference -> reference.childIndex() == index)
              .map(
                  reference ->
                      new ParentCheck(
                          reference, context.session.transaction().openCursor(ParentCheck.SHARED)))
              .toArray(ParentCheck[]::new);
      children[i] =
          rules.children().stream()
              .filter(reference -> reference.parentIndex() == index)
              .map(reference -> new Cascade(reference, this, target, context))
              .toArray(Cascade[]::new);
    }
  }

  void beforeAdding(int index, Vector[] columns, int row) {
    if (context.checksForeignKeys) {
      for (ParentCheck parent : parents[index]) {
        parent.check(columns, row);
      }
    }
  }

  void afterDeleting(int index, Vector[] columns, int row) {
    updating = false;
    if (context.checksForeignKeys) {
      for (Cascade cascade : children[index]) {
        cascade.parentDeleted(columns, row);
      }
    }
  }

  void afterUpdating(Vector[] before, Vector[] after, int row) {
    updating = true;
    for (int i = 0; context.checksForeignKeys && i < children.length; i++) {
      for (Cascade cascade : children[i]) {
        cascade.parentUpdated(before, after, row);
      }
    }
  }

  /** Whether this write, or one that led to it, is an update of that table. */
  boolean isUpdating(Table other) {
    return (updating && table == other) || (cause != null && cause.isUpdating(other));
  }

  int depth() {
    return cause == null ? 1 : cause.depth() + 1;
  }
}
