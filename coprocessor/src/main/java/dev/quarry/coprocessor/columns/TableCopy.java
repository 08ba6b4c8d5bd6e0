package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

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

  private final List<Column> columns;
  private final int partitionsMade;
  private final ColumnCopy owner;
  private final NavigableMap<byte[], Tile> tiles = new TreeMap<>(Arrays::compareUnsigned);
  private boolean discarded;

  TableCopy(ColumnCopy owner, Table table) {
    this.owner = owner;
    columns = table.storedColumns();
    KeyRange all = KeyCodec.range(table.clusteredKey());
    int count =
        (int)
            Math.min(MAX_FIRST_TILES, 1 + owner.store.approximateSize(all) / BYTES_PER_FIRST_TILE);
    partitionsMade = partitionsMade(table);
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

  private static int partitionsMade(Table table) {
    return table.partitioning() == null ? 0 : table.partitioning().lastId();
  }

  /** Whether it serves this version of its table. */
  boolean suits(Table table) {
    return columns.equals(table.storedColumns()) && partitionsMade == partitionsMade(table);
  }

  /**
   * The ranges of the tiles that hold any of some ascending ranges. Tiles split but never merge.
   */
  public synchronized List<KeyRange> tilesOverlapping(List<KeyRange> ranges) {
    Set<Tile> found = new LinkedHashSet<>();
    for (KeyRange range : ranges) {
      found.addAll(
          tiles.subMap(requireNonNull(tiles.floorKey(range.low())), range.high()).values());
    }
    return found.stream().map(tile -> tile.range).toList();
  }

  /**
   * What to read for a range that {@link #tilesOverlapping} gave. It first builds or refreshes what
   * is worth it, on the caller's thread.
   *
   * @param snapshotVersion of a snapshot that the caller already holds
   */
  public List<TileView> view(KeyRange range, long snapshotVersion) {
    List<TileView> views = new ArrayList<>();
    for (Tile tile : tilesIn(range)) {
      // Pinned first, because a newer generation may be too new for this snapshot.
      List<TileView> before = pin(tile.range, snapshotVersion);
      List<TileView> after = improve(tile) ? pin(tile.range, snapshotVersion) : before;
      views.addAll(after.stream().anyMatch(TileView::hasSegments) ? after : before);
    }
    return views;
  }

  private synchronized List<Tile> tilesIn(KeyRange range) {
    return new ArrayList<>(tiles.subMap(range.low(), range.high()).values());
  }

  private synchronized List<TileView> pin(KeyRange range, long snapshotVersion) {
    List<TileView> views = new ArrayList<>();
    for (Tile tile : tilesIn(range)) {
      Generation generation = tile.generation;
      if (generation == null || generation.version() > snapshotVersion) {
        Superseded older = tile.superseded;
        views.add(
            older != null && older.generation().version() <= snapshotVersion
                ? older.view(tile.range, tile.changes)
                : TileView.ofRows(tile.range));
      } else {
        tile.lastUsed = System.nanoTime();
        tile.rowsFetched += tile.changes.keys.size();
        views.add(new TileView(tile.range, generation.segments(), List.copyOf(tile.changes.keys)));
      }
    }
    return views;
  }

  /** Makes a new generation if there is none, or if scans have spent as much as one would cost. */
  private boolean improve(Tile tile) {
    ChangeSet changes = new ChangeSet();
    ChangeSet stale = new ChangeSet();
    Generation old;
    synchronized (this) {
      old = tile.generation;
      if (discarded || tile.changesSinceBuildBegan != null || tiles.get(tile.range.low()) != tile) {
        return false;
      }
      if (old != null) {
        if (tile.changes.keys.isEmpty()
            || tile.rowsFetched < old.patchedKeys().size() + tile.changes.keys.size()) {
          return false;
        }
        stale.keys.addAll(old.patchedKeys());
        stale.keys.addAll(tile.changes.keys);
      }
      tile.changesSinceBuildBegan = changes;
    }
    GenerationBuilder builder = new GenerationBuilder(owner, columns);
    try {
      if (old != null && stale.keys.size() * ROWS_PER_POINT_READ < old.base().segment().size()) {
        builder.patch(tile.range, old.base().segment(), stale.keys);
      } else {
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
      built.forEach(this::dropGeneration);
      return;
    }
    old.changesSinceBuildBegan = null;
    if (built.isEmpty()) {
      return;
    }
    keepForOlderSnapshots(old, built.get(0));
    dropGeneration(old);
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
        && old.generation.base().segment() == requireNonNull(patched.generation).base().segment()) {
      Superseded superseded = new Superseded(old.generation, old.changes);
      patched.superseded = owner.memory.tryReserve(superseded.retainedBytes()) ? superseded : null;
    }
  }

  synchronized void note(byte[] key) {
    Tile tile = requireNonNull(tiles.floorEntry(key)).getValue();
    if (tile.generation != null
        && tile.changes.keys.add(key)
        && tile.changes.keys.size() > MAX_CHANGES) {
      dropGeneration(tile);
    }
    ChangeSet building = tile.changesSinceBuildBegan;
    if (building != null && building.keys.add(key) && building.keys.size() > MAX_CHANGES) {
      tile.changesSinceBuildBegan = null;
    }
  }

  private void dropGeneration(Tile tile) {
    if (tile.superseded != null) {
      owner.memory.release(tile.superseded.retainedBytes());
      tile.superseded = null;
    }
    if (tile.generation != null) {
      owner.memory.release(tile.generation.retainedBytes());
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
