package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Isolation;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the transactions of all stores share: their settings, and writes that wait in a buffer,
 * where statements and savepoints are marks.
 */
public abstract class BufferedTransaction implements Transaction {
  private record Marks(long writes, long amendments) implements Savepoint {}

  protected final WriteBuffer writes;
  private final WriteBuffer amendments;
  private Isolation isolation = Isolation.REPEATABLE_READ;
  private Duration lockTimeout = Duration.ofSeconds(50);
  private BooleanSupplier cancelled = () -> false;
  private boolean mayBlock = true;
  private long statementWrites;
  private long statementAmendments;

  protected BufferedTransaction(WriteBuffer writes, WriteBuffer amendments) {
    this.writes = writes;
    this.amendments = amendments;
  }

  /**
   * A cursor on the committed entries, which reads {@link #snapshot} or locks, as the mode says.
   */
  protected abstract Cursor openStored(ReadMode mode);

  protected abstract boolean hasSnapshot();

  protected abstract void dropSnapshot();

  /** Frees the keys that were locked only for the writes from a mark on. */
  protected abstract void unlockWritesFrom(long mark);

  /** May refuse a write to the buffer, by throwing. */
  protected abstract void checkRoom(WriteBuffer buffer);

  @Override
  public final void setIsolation(Isolation newIsolation) {
    isolation = newIsolation;
  }

  public final Isolation isolation() {
    return isolation;
  }

  @Override
  public final void setLockTimeout(Duration timeout) {
    lockTimeout = timeout;
  }

  public final Duration lockTimeout() {
    return lockTimeout;
  }

  @Override
  public final void setCancellation(BooleanSupplier condition) {
    cancelled = condition;
  }

  public final BooleanSupplier cancellation() {
    return cancelled;
  }

  @Override
  public final void setMayBlock(boolean allowed) {
    mayBlock = allowed;
  }

  @Override
  public final boolean mayBlock() {
    return mayBlock;
  }

  public final long writeCount() {
    return writes.mark();
  }

  @Override
  public final boolean hasWrites() {
    return writes.mark() > 0;
  }

  @Override
  public void beginStatement() {
    if (isolation == Isolation.READ_COMMITTED) {
      dropSnapshot();
    }
    beginInnerStatement();
  }

  @Override
  public final Savepoint statementStart() {
    return new Marks(statementWrites, statementAmendments);
  }

  @Override
  public final void beginInnerStatement() {
    statementWrites = writes.mark();
    statementAmendments = amendments.mark();
  }

  @Override
  public final void resumeStatement(Savepoint start) {
    Marks marks = (Marks) start;
    statementWrites = marks.writes;
    statementAmendments = marks.amendments;
  }

  @Override
  public final void rollbackStatement() {
    undo(statementWrites, statementAmendments);
  }

  @Override
  public final Savepoint savepoint() {
    return new Marks(writes.mark(), amendments.mark());
  }

  @Override
  public final void rollbackTo(Savepoint savepoint) {
    Marks marks = (Marks) savepoint;
    undo(marks.writes, marks.amendments);
  }

  private void undo(long writeMark, long amendmentMark) {
    writes.rollbackTo(writeMark);
    amendments.rollbackTo(amendmentMark);
    unlockWritesFrom(writeMark);
    statementWrites = Math.min(statementWrites, writeMark);
    statementAmendments = Math.min(statementAmendments, amendmentMark);
  }

  @Override
  public final Cursor openCursor(ReadMode mode) {
    boolean latest = mode.seesStatement();
    Cursor stored = openStored(mode);
    if (mode.lock() == LockMode.NONE) {
      stored =
          new OverlayCursor(
              stored, amendments, latest ? amendments::mark : () -> statementAmendments);
    }
    return new OverlayCursor(stored, writes, latest ? writes::mark : () -> statementWrites);
  }

  @Override
  public final void forEachWrittenKey(KeyRange range, Consumer<Bytes> visitor) {
    if (statementWrites == 0) {
      return;
    }
    WriteBuffer.BufferScan scan = writes.new BufferScan();
    scan.seek(
        range.low(), range.low().length, range.high(), range.high().length, false, statementWrites);
    while (scan.next()) {
      visitor.accept(scan.key());
    }
  }

  @Override
  public final boolean hasLastingSnapshot() {
    return hasSnapshot() && isolation != Isolation.READ_COMMITTED;
  }

  @Override
  public final boolean hasAmendedSnapshot() {
    return statementAmendments > 0;
  }

  @Override
  public final void amendSnapshot(byte[] key, byte @Nullable [] value) {
    checkRoom(amendments);
    if (value == null) {
      amendments.delete(key, key.length);
    } else {
      amendments.put(key, key.length, value, value.length);
    }
  }

  /** Makes ready for the next transaction, apart from the buffer of writes. */
  protected final void forgetReads() {
    dropSnapshot();
    statementWrites = 0;
    statementAmendments = 0;
    if (amendments.mark() > 0) {
      amendments.rollbackTo(0);
    }
  }
}
