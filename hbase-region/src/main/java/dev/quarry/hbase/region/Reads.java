package dev.quarry.hbase.region;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.quarry.coprocessor.request.FragmentRun;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Entry;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.operators.Resources;
import dev.quarry.operators.Workers;
import dev.quarry.operators.spill.SpillSpace;
import dev.quarry.types.memory.ByteArrays;
import dev.quarry.types.memory.MemoryBudget;
import java.nio.file.Path;
import org.apache.hadoop.hbase.Cell;
import org.jspecify.annotations.Nullable;

/** Reads at a snapshot, one bounded page at a time. */
final class Reads {
  static final int PAGE_BYTES = 1 << 20;

  /** What a page may step over without finding anything, and what a fragment reads at a time. */
  static final int SCANNED_BYTES = 16 << 20;

  /** The most that a page's result may take, or the strings that are computed for it at once. */
  private static final int COMPUTED_BYTES = 32 << 20;

  private static final int SHRINKING = 8;

  static {
    // The heap is HBase's, and a server that runs out of it ends.
    ByteArrays.setLongest(COMPUTED_BYTES);
  }

  /** For the fragments of all regions of a server. Each has one lane, and so starts no thread. */
  private static final Resources RESOURCES =
      new Resources(
          new MemoryBudget(Runtime.getRuntime().maxMemory() / 8),
          new Workers(1),
          new SpillSpace(() -> Path.of(System.getProperty("java.io.tmpdir")), Long.MAX_VALUE));

  private final Cells cells;
  private final LockTable locks;

  Reads(Cells cells, LockTable locks) {
    this.cells = cells;
    this.locks = locks;
  }

  /** Returns the part of the span that it has read. */
  Span read(Read read, Span span, Answer.Builder answer) {
    answer.addAllBlockers(locks.admitRead(span, read.getTime(), read.getIgnoredList()));
    if (answer.getBlockersCount() > 0) {
      return span;
    }
    if (read.hasFragment()) {
      return run(read, span, answer);
    }
    if (read.getKeysCount() > 0) {
      return readKeys(read, span, answer);
    }
    long sent = 0;
    try (Cells.Reader versions = cells.versions(span, read.getChangedSince(), read.getTime())) {
      for (Cell cell; (cell = versions.next()) != null; ) {
        answer.setBytesScanned(answer.getBytesScanned() + size(cell));
        if (read.hasChangedSince() || !Cells.isDeletion(cell)) {
          Entry.Builder entry = Entry.newBuilder().setKey(Cells.key(cell));
          answer.addEntries(read.getKeysOnly() ? entry : entry.setValue(Cells.value(cell)));
          sent += read.getKeysOnly() ? cell.getRowLength() : size(cell);
        }
        if (answer.getEntriesCount() == read.getLimit()
            || sent > PAGE_BYTES
            || answer.getBytesScanned() > SCANNED_BYTES) {
          return Spans.through(span, Cells.key(cell));
        }
      }
    }
    return span;
  }

  private Span readKeys(Read read, Span span, Answer.Builder answer) {
    for (ByteString key : read.getKeysList()) {
      ByteString value = Spans.contains(span, key) ? cells.valueAt(key, read.getTime()) : null;
      if (value != null) {
        answer.addEntriesBuilder().setKey(key).setValue(value);
        answer.setBytesScanned(answer.getBytesScanned() + key.size() + value.size());
        if (answer.getBytesScanned() > PAGE_BYTES) {
          return Spans.through(span, key);
        }
      }
    }
    return span;
  }

  /** Small entries may give huge rows. A page that takes too much is run again with fewer. */
  private Span run(Read read, Span span, Answer.Builder answer) {
    for (long maxEntries = Long.MAX_VALUE; ; ) {
      try (PageCursor cursor = new PageCursor(cells, span, read.getTime(), maxEntries);
          FragmentRun run = FragmentRun.on(cursor, read.getFragment().toByteArray(), RESOURCES)) {
        ByteString result = collect(run, cursor);
        if (result != null) {
          answer.setResult(result).setBytesScanned(cursor.bytesScanned());
          return cursor.covered();
        }
        maxEntries = Math.max(1, cursor.entries() / SHRINKING);
      }
    }
  }

  /** Null if the page is too large, and could be smaller. */
  private static @Nullable ByteString collect(FragmentRun run, PageCursor cursor) {
    ByteString result = ByteString.EMPTY;
    while (run.hasNext()) {
      result = result.concat(UnsafeByteOperations.unsafeWrap(run.next()));
      if (cursor.entries() > 1 && (result.size() > COMPUTED_BYTES || run.lackedMemory())) {
        return null;
      } else if (result.size() > PAGE_BYTES) {
        cursor.endPage();
      }
    }
    return result;
  }

  static int size(Cell cell) {
    return cell.getRowLength() + cell.getValueLength();
  }

  /** HBase knows only a whole region's size, which stands for any span that is not small. */
  long size(Span span) {
    long bytes = 0;
    try (Cells.Reader versions = cells.versions(span, 0, Cells.NEWEST)) {
      for (Cell cell; bytes <= PAGE_BYTES && (cell = versions.next()) != null; ) {
        bytes += size(cell);
      }
    }
    return bytes <= PAGE_BYTES ? bytes : cells.size();
  }
}
