package dev.quarry.planner.bind;

import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.physical.Locking;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The FOR UPDATE and FOR SHARE clauses of one query block, as they are matched with its tables. */
final class LockingClauses {
  private final List<Query.LockingClause> clauses;
  private final Set<TableName> unmatched = new LinkedHashSet<>();

  LockingClauses(Query.@Nullable Locking written) {
    clauses = written == null ? List.of() : written.clauses();
    clauses.forEach(clause -> unmatched.addAll(clause.tables()));
  }

  /** What the clauses ask for on a table, if they ask for anything. */
  @Nullable Locking of(@Nullable String database, String alias) {
    Locking found = null;
    for (Query.LockingClause clause : clauses) {
      List<TableName> names =
          Lists.filter(
              clause.tables(),
              name ->
                  name.name().equals(alias)
                      && (name.database() == null || name.database().equals(database)));
      if (names.isEmpty() && !clause.tables().isEmpty()) {
        continue;
      }
      if (found != null || names.size() > 1) {
        throw new SqlException(ErrorCode.DUPLICATE_TABLE_LOCK, alias);
      }
      names.forEach(unmatched::remove);
      found = lockingOf(clause);
    }
    return found;
  }

  private static Locking lockingOf(Query.LockingClause clause) {
    return new Locking(
        clause.exclusive() ? Locking.Mode.EXCLUSIVE : Locking.Mode.SHARED,
        switch (clause.whenLocked()) {
          case WAIT -> Locking.OnConflict.WAIT;
          case NOWAIT -> Locking.OnConflict.NOWAIT;
          case SKIP_LOCKED -> Locking.OnConflict.SKIP_LOCKED;
        },
        false);
  }

  void checkAllMatched() {
    if (!unmatched.isEmpty()) {
      throw new SqlException(ErrorCode.UNRESOLVED_TABLE_LOCK, unmatched.iterator().next().name());
    }
  }
}
