package dev.quarry.coprocessor.scan;

import static java.util.Objects.requireNonNull;

import dev.quarry.coprocessor.columns.ColumnCopy;
import dev.quarry.coprocessor.columns.TableCopy;
import dev.quarry.coprocessor.columns.TileView;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Store;
import dev.quarry.kv.WouldBlock;
import dev.quarry.types.Lists;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a scan's ranges into pieces, and hands each to whichever lane asks next. */
public final class SharedScan {
  private static final int REGIONS_PER_LANE = 8;

  final ScanSpec spec;
  final TableAccess access;
  private final RangeSource source;
  private final Store store;
  private final ColumnCopy columnCopy;
  private final int lanes;
  private final AtomicInteger taken = new AtomicInteger();
  private @Nullable List<Supplier<List<TileView>>> pieces;
  private boolean fromEnd;

  public SharedScan(
      ScanSpec spec,
      RangeSource source,
      TableAccess access,
      Store store,
      ColumnCopy columnCopy,
      int lanes) {
    this.spec = spec;
    this.source = source;
    this.access = access;
    this.store = store;
    this.columnCopy = columnCopy;
    this.lanes = lanes;
  }

  /** Hands the pieces out from the last. Later rows tend to have the larger dates and numbers. */
  public void startFromEnd() {
    fromEnd = true;
  }

  /** Starts the scan, unless another lane has. */
  void open() {
    if (pieces != null) {
      return;
    }
    if (!access.transaction().mayBlock()) {
      throw WouldBlock.INSTANCE;
    }
    // The snapshot must be older than the moment at which any segment is pinned.
    long snapshotVersion = access.transaction().snapshot().version();
    spec.index().checkReadableAt(snapshotVersion);
    KeyRanges filled = new KeyRanges();
    source.fill(filled);
    List<KeyRange> ranges =
        IntStream.range(0, filled.count()).mapToObj(i -> filled.get(i).toKeyRange()).toList();
    if (spec.method() == ScanSpec.Method.BY_COLUMNS) {
      TableCopy copy = columnCopy.of(spec.table());
      pieces =
          Lists.map(copy.tilesOverlapping(ranges), tile -> () -> copy.view(tile, snapshotVersion));
    } else {
      int regions = lanes == 1 ? 1 : lanes * REGIONS_PER_LANE / Math.max(1, ranges.size());
      pieces =
          Lists.map(
              regions <= 1
                  ? ranges
                  : ranges.stream()
                      .flatMap(range -> store.regions(range, regions).stream())
                      .toList(),
              range -> () -> List.of(TileView.ofRows(range)));
    }
    taken.set(0);
  }

  /** What to read next, or null when all has been handed out. */
  @Nullable List<TileView> take() {
    List<Supplier<List<TileView>>> all = requireNonNull(pieces);
    int index = taken.get() < all.size() ? taken.getAndIncrement() : all.size();
    if (index >= all.size()) {
      return null;
    }
    return all.get(fromEnd ? all.size() - 1 - index : index).get();
  }

  void close() {
    pieces = null;
  }
}
