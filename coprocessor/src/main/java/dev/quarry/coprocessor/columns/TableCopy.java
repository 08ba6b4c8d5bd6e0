package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.columns.Saved.SegmentRecord;
import dev.quarry.coprocessor.columns.Saved.TableRecord;
import dev.quarry.coprocessor.columns.Saved.TileRecord;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One table's directory of tiles. Its lock is held only for work in memory, since commits take it.
 */
public final class TableCopy {
  /** The stored bytes that one lane converts at a time, on a table's first scan. */
  private static final long BYTES_PER_FIRST_TILE = 4 << 20;

  private static final int MAX_FIRST_TILES = 4096;

  /** A point read costs about as much as converting this many rows in a scan. */
  private static final int ROWS_PER_POINT_READ = 8;

  /** A tile that nobody scans stops collecting keys after this many. */
  private static final int MAX_CHANGES = 8192;

  private final int space;
  private final ByteString layout;

  /** A version of the table with that layout. A restored copy has none until it is asked for. */
  private volatile @Nullable Table table;

  private final ColumnCopy owner;
  private final NavigableMap<byte[], Tile> tiles = new TreeMap<>(Arrays::compareUnsigned);
  private boolean discarded;

  TableCopy(ColumnCopy owner, Table table) {
    this.owner = owner;
    this.table = table;
    space = table.clusteredKey().storageId();
    layout = layoutOf(table);
    KeyRange all = KeyCodec.range(table.clusteredKey());
    int count =
        (int)
            Math.min(MAX_FIRST_TILES, 1 + owner.store.approximateSize(all) / BYTES_PER_FIRST_TILE);
    NavigableSet<byte[]> starts = new TreeSet<>(Arrays::compareUnsigned);
    owner.store.regions(all, count).forEach(region -> starts.add(region.low()));
    // A scan reads whole tiles, and must get no row of another partition.
    if (table.partitioning() != null) {
      table
          .partitioning()
          .partitions()
          .forEach(partition -> starts.add(KeyCodec.range(table.clusteredKey(), partition).low()));
    }
    for (KeyRange region : all.splitAt(List.copyOf(starts.tailSet(all.low(), false)))) {
      tiles.put(region.low(), new Tile(region));
    }
  }

  /** A copy that was saved for the store as it is now, and so serves every snapshot from now on. */
  TableCopy(ColumnCopy owner, TableRecord saved) {
    this.owner = owner;
    space = saved.getSpace();
    layout = saved.getLayout();
    for (TileRecord record : saved.getTilesList()) {
      Tile tile =
          new Tile(new KeyRange(record.getLow().toByteArray(), record.getHigh().toByteArray()));
      tiles.put(tile.range.low(), tile);
      if (record.hasSegment()) {
        tile.generation = Generation.unpatched(0, owner.shelf.keep(record.getSegment()));
        record.getChangedList().forEach(key -> note(key.toByteArray()));
      }
    }
  }

  /** Sums up all that decides the tiles' bounds and how a stored row is decoded. */
  private static ByteString layoutOf(Table table) {
    Hasher digest =
        Hashing.murmur3_128()
            .newHasher()
            .putInt(table.partitioning() == null ? 0 : table.partitioning().lastId());
    for (Column column : table.storedColumns()) {
      digest
          .putInt(column.id())
          .putUnencodedChars(column.type().representation().name())
          .putInt(column.type().workingScale())
          .putInt(column.backfill().size())
          .putBytes(column.backfill().toByteArray());
    }
    return ByteString.copyFrom(digest.hash().asBytes());
  }

  /** Whether it serves this version of its table. */
  boolean suits(Table version) {
    if (version != table && !layout.equals(layoutOf(version))) {
      return false;
    }
    table = version;
    return true;
  }

  /**
   * Writes the segments that have no file yet. Empty if the table has no rows, or has been dropped.
   */
  Optional<TableRecord> save(Snapshot snapshot) {
    List<Tile> all;
    synchronized (this) {
      all = List.copyOf(tiles.values());
    }
    try (Cursor cursor = snapshot.openCursor()) {
      if (cursor.isEmpty(
          new KeyRange(all.get(0).range.low(), all.get(all.size() - 1).range.high()))) {
        discard();
        return Optional.empty();
      }
    }
    TableRecord.Builder record = TableRecord.newBuilder().setSpace(space).setLayout(layout);
    all.forEach(tile -> record.addTiles(save(tile, snapshot.version())));
    return Optional.of(record.build());
  }

  private TileRecord save(Tile tile, long version) {
    TileRecord.Builder record =
        TileRecord.newBuilder()
            .setLow(ByteString.copyFrom(tile.range.low()))
            .setHigh(ByteString.copyFrom(tile.range.high()));
    Generation generation;
    List<byte[]> changed;
    synchronized (this) {
      generation = tile.generation;
      changed = List.copyOf(tile.changes.keys);
    }
    SegmentRecord file =
        generation == null || generation.version() > version ? null : generation.base().save();
    if (generation != null && file != null) {
      record.setSegment(file);
      Iterables.concat(generation.patchedKeys(), changed)
          .forEach(key -> record.addChanged(ByteString.copyFrom(key)));
    }
    return record.build();
  }

  /** The tiles that hold any of some ascending ranges. Tiles split but never merge. */
  public synchronized List<Tile> tilesOverlapping(List<KeyRange> ranges) {
    List<Tile> found = new ArrayList<>();
    for (KeyRange range : ranges) {
      byte[] first = requireNonNull(tiles.floorKey(range.low()));
      for (Tile tile : tiles.subMap(first, range.high()).values()) {
        // Only a range's first tile can be one that the range before has met.
        if (found.isEmpty() || found.get(found.size() - 1) != tile) {
          found.add(tile);
        }
      }
    }
    return found;
  }

  /**
   * What to read for a tile that {@link #tilesOverlapping} gave. It first builds or refreshes what
   * is worth it, on the caller's thread.
   *
   * @param snapshotVersion of a snapshot that the caller already holds
   */
  public List<TileView> view(Tile listed, long snapshotVersion) {
    List<TileView> views = new ArrayList<>();
    for (Tile tile : successorsOf(listed)) {
      // Pinned first, because a newer generation may be too new for this snapshot.
      List<TileView> before = pin(tile, snapshotVersion);
      List<TileView> after = improve(tile) ? pin(tile, snapshotVersion) : before;
      views.addAll(
          after == before || Lists.anyMatch(after, TileView::hasSegments) ? after : before);
    }
    return views;
  }

  /** The tiles that now cover its range. */
  private synchronized List<Tile> successorsOf(Tile tile) {
    return tile.replaced
        ? List.copyOf(tiles.subMap(tile.range.low(), tile.range.high()).values())
        : List.of(tile);
  }

  private synchronized List<TileView> pin(Tile listed, long snapshotVersion) {
    List<TileView> views = new ArrayList<>();
    for (Tile tile : successorsOf(listed)) {
      if (tile.generation != null && tile.generation.base().isGone()) {
        dropGeneration(tile);
      }
      Generation generation = tile.generation;
      if (generation == null || generation.version() > snapshotVersion) {
        Superseded older = tile.superseded;
        views.add(
            older != null && older.generation().version() <= snapshotVersion
                ? older.view(tile.range, tile.changes)
                : generation != null && generation.baseVersion() <= snapshotVersion
                    ? generation.viewOfBase(tile.range, tile.changes)
                    : TileView.ofRows(tile.range));
      } else {
        tile.lastUsed = System.nanoTime();
        tile.rowsFetched += tile.changes.keys.size();
        views.add(new TileView(tile.range, generation, List.copyOf(tile.changes.keys)));
      }
    }
    return views;
  }

  /**
   * Makes a new generation if there is none, or if scans have spent as much as copying the patch
   * would cost.
   */
  private boolean improve(Tile tile) {
    ChangeSet changes = new ChangeSet();
    ChangeSet stale = new ChangeSet();
    Generation old;
    synchronized (this) {
      old = tile.generation;
      if (discarded || tile.changesSinceBuildBegan != null || tile.replaced) {
        return false;
      }
      if (old != null) {
        if (tile.changes.keys.isEmpty()
            || tile.rowsFetched * ROWS_PER_POINT_READ < old.patchedKeys().size()) {
          return false;
        }

        stale.keys.addAll(tile.changes.keys);
      }
      tile.changesSinceBuildBegan = changes;
    }
    GenerationBuilder builder = new GenerationBuilder(owner, requireNonNull(table).storedColumns());
    try {
      if (old == null
          || (old.patchedKeys().size() + stale.keys.size()) * ROWS_PER_POINT_READ
              >= old.base().size()
          || !builder.patch(tile.range, old, stale)) {
        builder.build(tile.range);
      }
    } finally {
      install(tile, changes, builder.built());
    }
    return !builder.built().isEmpty();
  }

  /** Replaces a tile by what has been built of it, which starts where it does. */
  private synchronized void install(Tile old, ChangeSet changes, List<Tile> built) {
    if (old.changesSinceBuildBegan != changes) {
      for (Tile tile : built) {
        dropGeneration(tile, old.generation);
      }
      return;
    }
    old.changesSinceBuildBegan = null;
    if (built.isEmpty()) {
      return;
    }
    old.replaced = true;
    keepForOlderSnapshots(old, built.get(0));
    dropGeneration(old, built.get(0).generation);
    for (Tile tile : built) {
      tile.changes = changes.within(tile.range);
      tiles.put(tile.range.low(), tile);
    }
    byte[] reached = built.get(built.size() - 1).range.high();
    if (!Arrays.equals(reached, old.range.high())) {
      tiles.put(reached, new Tile(new KeyRange(reached, old.range.high())));
    }
  }

  private void keepForOlderSnapshots(Tile old, Tile patched) {
    if (old.generation != null
        && old.generation.base() == requireNonNull(patched.generation).base()) {
      Superseded superseded = new Superseded(old.generation, old.changes);
      patched.superseded = owner.memory.tryReserve(superseded.retainedBytes()) ? superseded : null;
    }
  }

  synchronized void note(byte[] key) {
    Tile tile = requireNonNull(tiles.floorEntry(key)).getValue();
    if (tile.generation != null && tile.changes.keys.add(key)) {
      long bytes = (long) Generation.BYTES_PER_KEY + key.length;
      if (tile.changes.keys.size() <= MAX_CHANGES && owner.memory.tryReserve(bytes)) {
        tile.changeBytes += bytes;
      } else {
        dropGeneration(tile);
      }
    }
    ChangeSet building = tile.changesSinceBuildBegan;
    if (building != null && building.keys.add(key) && building.keys.size() > MAX_CHANGES) {
      tile.changesSinceBuildBegan = null;
    }
  }

  private void dropGeneration(Tile tile) {
    dropGeneration(tile, null);
  }

  /** The base stays if another generation shares it. */
  private void dropGeneration(Tile tile, @Nullable Generation staying) {
    if (tile.superseded != null) {
      owner.memory.release(tile.superseded.retainedBytes());
      tile.superseded = null;
    }
    if (tile.generation != null) {
      if (staying == null || staying.base() != tile.generation.base()) {
        tile.generation.base().drop();
      }
      owner.memory.release(tile.generation.retainedBytes() + tile.changeBytes);
      tile.changeBytes = 0;
      tile.generation = null;
      tile.changes = new ChangeSet();
    }
  }

  synchronized void evictUnusedSince(long nanoTime) {
    for (Tile tile : tiles.values()) {
      if (tile.lastUsed - nanoTime < 0) {
        dropGeneration(tile);
      }
    }
  }

  /** The copy hears of no more commits, so scans that still hold it must read the rows. */
  synchronized void discard() {
    discarded = true;
    for (Tile tile : tiles.values()) {
      dropGeneration(tile);
      tile.changesSinceBuildBegan = null;
    }
  }
}
