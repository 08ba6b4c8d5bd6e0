package dev.quarry.rocks.log;

import com.google.common.io.Closer;
import com.google.common.primitives.Longs;
import dev.quarry.kv.StoreException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commits that RocksDB's table files may lack, in two files that take turns. A turn is a
 * <i>lap</i>, and begins once the table files have all of that file's last one.
 *
 * <pre>
 * lap     the version of the last commit before it, or 0 (8) | commits
 * commit  the store's version after it (8) | length (4) | its write batch
 * </pre>
 *
 * <p>RocksDB's own log is off. It only appends, or else cannot tell a torn write from damage.
 */
public final class CommitLog implements Closeable {
  private static final List<String> FILES = List.of("commits-a", "commits-b");
  private static final int HEADER = Long.BYTES + Integer.BYTES;
  private static final long NO_HEAD = -1;
  private static final int MIN_LAP_BYTES = 256 << 10;

  /** Takes the commits of a log, oldest first. */
  public interface Replay<E extends Exception> {
    void apply(byte[] batch) throws E;
  }

  private record Commit(long version, byte[] batch) {}

  private final Closer files = Closer.create();
  private final ByteBuffer header = ByteBuffer.allocate(HEADER);
  private LogWriter current;
  private LogWriter other;
  private int lap = 1;
  private long writtenVersion;
  private long lastVersionOfOther;
  private volatile long flushedVersion;
  private volatile @Nullable Throwable failure;

  /** Guarded by this object. */
  private List<Commit> waiting = new ArrayList<>();

  private List<Commit> beingWritten = new ArrayList<>();

  /** Makes the files if they are missing, which does no harm to another process that has them. */
  public static void create(Path directory) throws IOException {
    for (String name : FILES) {
      directory.resolve(name).toFile().createNewFile();
    }
  }

  /**
   * Reads the commits after a version, up to the first that was not written whole.
   *
   * @throws DamagedLogException perhaps after some commits
   */
  public static <E extends Exception> void replay(Path directory, long after, Replay<E> replay)
      throws IOException, E {
    try (LogReader one = LogReader.open(directory.resolve(FILES.get(0)));
        LogReader two = LogReader.open(directory.resolve(FILES.get(1)))) {
      LogReader newer = one.lap < two.lap ? two : one;
      LogReader older = newer == one ? two : one;
      long beforeNewer = readHead(newer);
      long reached = after;
      // A lap that the table files have is not read: a torn start of the next may have holed it.
      if (beforeNewer > after || beforeNewer == NO_HEAD) {
        reached = replayLap(older, readHead(older), after, replay);
      }
      replayLap(newer, beforeNewer, reached, replay);
    }
  }

  private static long readHead(LogReader lap) throws IOException {
    byte[] head = lap.readNBytes(Long.BYTES);
    return head.length == Long.BYTES ? Longs.fromByteArray(head) : NO_HEAD;
  }

  /** Returns the version that has been reached. */
  private static <E extends Exception> long replayLap(
      LogReader lap, long before, long after, Replay<E> replay) throws IOException, E {
    if (before > after) {
      throw lap.damaged();
    }
    ByteBuffer head = ByteBuffer.allocate(HEADER);
    long reached = after;
    while (lap.readNBytes(head.array(), 0, HEADER) == HEADER) {
      byte[] batch = new byte[head.getInt(Long.BYTES)];
      if (lap.readNBytes(batch, 0, batch.length) == batch.length && head.getLong(0) > reached) {
        replay.apply(batch);
        reached = head.getLong(0);
      }
    }
    return reached;
  }

  /** Starts an empty log. The table files must have all that it held. */
  public CommitLog(Path directory) throws IOException {
    try {
      current = files.register(new LogWriter(directory.resolve(FILES.get(0))));
      other = files.register(new LogWriter(directory.resolve(FILES.get(1))));
      clear();
    } catch (IOException e) {
      files.close();
      throw e;
    }
    current.beginLap(lap);
  }

  /** After a failure the log may have a hole, and no commit behind it would be read. */
  public void checkWritable() {
    Throwable cause = failure;
    if (cause != null) {
      throw new StoreException(
          StoreException.Reason.IO, "the log cannot be written: " + cause.getMessage(), cause);
    }
  }

  /** Takes no more commits, since it has one that the store may lack. */
  public void fail(Throwable cause) {
    failure = cause;
  }

  /** Keeps a commit for the next write. Commits come in the order of their versions. */
  public synchronized void add(long version, byte[] batch) {
    try {
      waiting.add(new Commit(version, batch));
    } catch (OutOfMemoryError e) {
      failure = e;
    }
  }

  /** Says that the table files have all commits up to a version. Any thread may call it. */
  public void noteFlushed(long version) {
    flushedVersion = version;
  }

  /**
   * Hands the commits so far to the operating system, and with {@code sync} on to the device. For
   * one thread at a time. Returns whether there were any.
   */
  public boolean write(boolean sync) {
    synchronized (this) {
      checkWritable();
      List<Commit> empty = beingWritten;
      beingWritten = waiting;
      waiting = empty;
    }
    boolean any = !beingWritten.isEmpty();
    try {
      if (any) {
        writeAll(beingWritten);
      }
      if (sync) {
        current.sync();
      }
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
      checkWritable();
    } finally {
      beingWritten.clear();
    }
    return any;
  }

  private void writeAll(List<Commit> commits) throws IOException {
    if (current.bytesInLap() >= MIN_LAP_BYTES
        && current.isSynced()
        && lastVersionOfOther <= flushedVersion) {
      beginLap();
    }
    if (current.bytesInLap() == 0) {
      current.append(Longs.toByteArray(writtenVersion));
    }
    for (Commit commit : commits) {
      current.append(
          header.putLong(0, commit.version).putInt(Long.BYTES, commit.batch.length).array());
      current.append(commit.batch);
      writtenVersion = commit.version;
    }
    current.write();
  }

  private void beginLap() {
    LogWriter next = other;
    other = current;
    lastVersionOfOther = writtenVersion;
    current = next;
    next.beginLap(++lap);
  }

  /** Gives the files' space back. The table files must have every commit. */
  public void clear() throws IOException {
    other.clear();
    current.clear();
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
