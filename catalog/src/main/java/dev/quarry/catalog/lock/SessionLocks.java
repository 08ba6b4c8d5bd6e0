package dev.quarry.catalog.lock;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cluster;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one connection holds of the locks on tables and on the database. */
public final class SessionLocks implements AutoCloseable {
  private final Claims claims;
  private final MetadataLocks.User tables;
  private final GlobalReadLock.User global;
  private final Waiter waiter;

  /** What LOCK TABLES has locked. */
  private @Nullable Claim locked;

  public SessionLocks(
      MetadataLocks metadata,
      GlobalReadLock globalReadLock,
      @Nullable Cluster cluster,
      BooleanSupplier cancelled) {
    waiter = new Waiter(cancelled);
    tables = metadata.newUser(waiter);
    global = globalReadLock.newUser(waiter);
    claims =
        cluster == null
            ? new Claims(tables, global)
            : new ClusterClaims(tables, global, waiter, cluster);
  }

  public Waiter waiter() {
    return waiter;
  }

  /** Holds off conflicting claims until {@link #endTransaction}. */
  public void use(Table table, boolean writing, boolean mayBlock) {
    tables.acquire(table, writing, mayBlock);
  }

  /** Starts a statement that writes, or the commit of one. */
  public void beginWrite(boolean mayBlock) {
    global.beginWrite(tables.usesAny(), mayBlock);
  }

  public void endStatement() {
    // Tables that are locked for writing count as one long write.
    if (locked == null || !locked.hasExclusive()) {
      global.endWrite();
    }
  }

  public void releaseTables() {
    tables.releaseTables();
  }

  public void endTransaction() {
    tables.releaseTables();
    endStatement();
  }

  /**
   * Waits until a schema change has the names to itself. The related ones need not be among those
   * of LOCK TABLES.
   */
  public Claim claim(List<SchemaName> names, List<SchemaName> related) {
    for (SchemaName name : names) {
      if (name.relation() == null) {
        checkNoTablesLocked();
      }
      checkLocked(name, true);
    }
    Claim claim = new Claim(Stream.concat(names.stream(), related.stream()).toList(), List.of());
    claims.claim(claim);
    return claim;
  }

  public void release(Claim claim) {
    claims.release(claim);
  }

  /** Changes what a claim of this connection lets others do, and waits until they do no more. */
  public void admit(Claim claim, Admission admission) {
    claims.admit(claim, admission);
  }

  public boolean hasLockedTables() {
    return locked != null;
  }

  public void checkNoTablesLocked() {
    if (locked != null) {
      throw new SqlException(ErrorCode.LOCKED_TABLES_ACTIVE);
    }
  }

  /** A connection that has locked tables may use only those, so that it never waits for more. */
  public void checkLocked(SchemaName name, boolean writing) {
    if (locked != null && !locked.forbids(name, !writing)) {
      throw new SqlException(
          locked.forbids(name, true) ? ErrorCode.TABLE_LOCKED_FOR_READ : ErrorCode.TABLE_NOT_LOCKED,
          String.valueOf(name.relation()));
    }
  }

  /** The connection must have no locked tables and no open transaction. */
  public void lockTables(Claim claim) {
    try {
      if (claim.hasExclusive()) {
        beginWrite(true);
      }
      claims.claim(claim);
      locked = claim;
    } finally {
      endStatement();
    }
  }

  /**
   * Has LOCK TABLES follow a table to its new name or, given null, let go of one that has been
   * dropped. With its last table it ends. The schema change must still have its claim, so that
   * there is nothing to wait for.
   */
  public void follow(SchemaName old, @Nullable SchemaName renamed) {
    if (locked == null) {
      return;
    }
    Claim next = locked.following(old, renamed);
    if (next.isEmpty()) {
      unlockTables();
      return;
    }
    claims.claim(next);
    claims.release(locked);
    locked = next;
  }

  public void unlockTables() {
    if (locked != null) {
      claims.release(locked);
      locked = null;
      endStatement();
    }
  }

  /** The connection must have no locked tables and no open transaction. */
  public void lockDatabase() {
    claims.lockDatabase();
  }

  public void unlockAll() {
    unlockTables();
    claims.unlockDatabase();
  }

  @Override
  public void close() {
    unlockAll();
    tables.close();
    global.close();
  }
}
