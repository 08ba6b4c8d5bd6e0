package dev.quarry.hbase.region;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.RegionScanner;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes a region's cells. A version's value follows a byte of 1, and a deletion is
 * empty. Failures are {@link UncheckedIOException}s, which reach the client as their causes.
 */
final class Cells {
  static final long NEWEST = Long.MAX_VALUE - 1;
  static final byte[] NO_QUALIFIER = {};
  static final int KEYS_PER_WRITE = 4000;

  final ByteString start;

  /** Empty for the last region. */
  final ByteString end;

  private final Region region;

  Cells(Region region) {
    this.region = region;
    start = ByteString.copyFrom(region.getRegionInfo().getStartKey());
    end = ByteString.copyFrom(region.getRegionInfo().getEndKey());
  }

  boolean contains(ByteString key) {
    return Spans.ORDER.compare(key, start) >= 0 && Spans.isBefore(key, end);
  }

  /** Cells that are valid until it is closed. */
  static final class Reader implements AutoCloseable {
    private final @Nullable RegionScanner scanner;
    private final List<Cell> row = new ArrayList<>();
    private int taken;
    private boolean more;

    private Reader(@Nullable RegionScanner scanner) {
      this.scanner = scanner;
      more = scanner != null;
    }

    @Nullable Cell next() {
      try {
        while (taken == row.size() && more) {
          row.clear();
          taken = 0;
          more = requireNonNull(scanner).nextRaw(row);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return taken < row.size() ? row.get(taken++) : null;
    }

    @Override
    public void close() {
      try {
        if (scanner != null) {
          scanner.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** For each key, its newest version after one time and up to another, which may be a deletion. */
  Reader versions(Span span, long after, long upTo) {
    if (Spans.isEmpty(span)) {
      return new Reader(null);
    }
    byte[] low = span.getLow().toByteArray();
    byte[] high = span.getHigh().toByteArray();
    // Only a scan of exactly one row uses the Bloom filters.
    Scan scan =
        Spans.isPoint(span)
            ? new Scan(new Get(low))
            : span.getBackward()
                ? new Scan().withStartRow(high, false).withStopRow(low, true).setReversed(true)
                : new Scan().withStartRow(low).withStopRow(high);
    try {
      return read(scan.addFamily(Layout.DATA).setTimeRange(after == 0 ? 0 : after + 1, upTo + 1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A key's newest committed value. */
  @Nullable ByteString newest(ByteString key) {
    return valueAt(key, NEWEST);
  }

  @Nullable ByteString valueAt(ByteString key, long time) {
    try (Reader versions = versions(Spans.point(key), 0, time)) {
      Cell cell = versions.next();
      return cell == null || isDeletion(cell) ? null : value(cell);
    }
  }

  Reader read(Scan scan) {
    try {
      return new Reader(region.getScanner(scan.setReadType(Scan.ReadType.PREAD)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  byte @Nullable [] get(ByteString key, byte[] family, byte[] qualifier) {
    try (Reader cells = read(new Scan(new Get(key.toByteArray()).addColumn(family, qualifier)))) {
      Cell cell = cells.next();
      return cell == null ? null : CellUtil.cloneValue(cell);
    }
  }

  static boolean isDeletion(Cell version) {
    return version.getValueLength() == 0;
  }

  static ByteString key(Cell cell) {
    return ByteString.copyFrom(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength());
  }

  static ByteString value(Cell version) {
    return ByteString.copyFrom(
        version.getValueArray(), version.getValueOffset() + 1, version.getValueLength() - 1);
  }

  static void copyValue(Cell version, Bytes target) {
    target.set(version.getValueArray(), version.getValueOffset() + 1, version.getValueLength() - 1);
  }

  /** Of two versions with one time, the one that was written last counts. */
  static Put version(ByteString key, long time, Write.Kind kind, ByteString value) {
    byte[] stored = new byte[kind == Write.Kind.DELETE ? 0 : value.size() + 1];
    if (stored.length > 0) {
      stored[0] = 1;
      value.copyTo(stored, 1);
    }
    return new Put(key.toByteArray()).addColumn(Layout.DATA, NO_QUALIFIER, time, stored);
  }

  /** All or none, and durably. Quarry's own locks keep writers apart, so no row is locked. */
  void write(List<Mutation> mutations) {
    if (mutations.isEmpty()) {
      return;
    }
    mutations.forEach(mutation -> mutation.setDurability(Durability.FSYNC_WAL));
    try {
      region.mutateRowsWithLocks(mutations, List.of(), HConstants.NO_NONCE, HConstants.NO_NONCE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Deletes the first keys of a span with their versions up to a time, and returns how far it came.
   */
  Span purge(Span span, long time) {
    List<Mutation> deletions = new ArrayList<>();
    Span covered = span;
    try (Reader versions = versions(span, 0, time)) {
      long bytes = 0;
      for (Cell cell; covered == span && (cell = versions.next()) != null; ) {
        deletions.add(new Delete(CellUtil.cloneRow(cell)).addFamily(Layout.DATA, time));
        bytes += Reads.size(cell);
        if (deletions.size() == KEYS_PER_WRITE || bytes > Reads.SCANNED_BYTES) {
          covered = Spans.through(span, key(cell));
        }
      }
    }
    write(deletions);
    return covered;
  }

  /** Of all versions in the region. */
  long size() {
    var data = region.getStore(Layout.DATA);
    return data.getSize() + data.getMemStoreSize().getDataSize();
  }
}
