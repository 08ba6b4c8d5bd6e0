package dev.quarry.coprocessor.columns;

import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.schema.Column;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.Snapshot;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the newest rows of a tile into segments, as far as the memory budget goes. */
final class GenerationBuilder {
  /** Wide rows end a segment early. */
  private static final long MAX_SEGMENT_BYTES = 16 << 20;

  private final ColumnCopy owner;
  private final List<SqlType> types;
  private final RowDecoder decoder;
  private final List<Tile> built = new ArrayList<>();
  private final Vector[] values;
  private BytesVector keys = new BytesVector();
  private long bytes;

  GenerationBuilder(ColumnCopy owner, List<Column> columns) {
    this.owner = owner;
    types = columns.stream().map(Column::type).toList();
    decoder = new RowDecoder(columns);
    values = types.stream().map(Vector::of).toArray(Vector[]::new);
  }

  /** Neighbouring tiles from the start of the range, whose memory has been reserved. */
  List<Tile> built() {
    return built;
  }

  void build(KeyRange range) {
    if (!owner.makeRoom()) {
      return;
    }
    try (Snapshot snapshot = owner.store.newestSnapshot();
        Cursor cursor = snapshot.openCursor()) {
      cursor.seek(range, false);
      byte[] low = range.low();
      boolean more = cursor.next();
      do {
        more = more && fill(cursor);
        byte[] high = more ? cursor.key().toArray() : range.high();
        KeptSegment base = owner.shelf.keep(takeSegment());
        if (base == null) {
          return;
        }
        addTile(new KeyRange(low, high), Generation.unpatched(snapshot.version(), base));
        low = high;
      } while (more && owner.makeRoom());
    }
  }

  /** All rows of a range, or null if they are too many for one segment. No memory is reserved. */
  @Nullable Segment buildOne(KeyRange range, Snapshot snapshot) {
    try (Cursor cursor = snapshot.openCursor()) {
      cursor.seek(range, false);
      return cursor.next() && fill(cursor) ? null : takeSegment();
    }
  }

  /**
   * Appends rows from the current one on. Returns whether the cursor is on one that did not fit.
   */
  private boolean fill(Cursor cursor) {
    do {
      if (keys.size() == owner.segmentRows || bytes >= MAX_SEGMENT_BYTES) {
        return true;
      }
      append(cursor.key().data(), cursor.key().length(), cursor.value());
    } while (cursor.next());
    return false;
  }

  /**
   * Keeps the base and the rows of the old patch, and reads only the keys that have changed since.
   * Returns whether that has worked.
   */
  boolean patch(KeyRange range, Generation old, ChangeSet changes) {
    Segment baseKeys = old.base().read(new int[0], true);
    if (baseKeys == null) {
      return false;
    }
    ChangeSet all = new ChangeSet();
    all.keys.addAll(changes.keys);
    all.keys.addAll(old.patchedKeys());
    Segment oldPatch = old.patch();
    Vector[] oldValues = oldPatch == null ? new Vector[0] : decode(oldPatch);
    try (Snapshot snapshot = owner.store.newestSnapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (byte[] key : all.keys) {
        if (oldPatch != null && !changes.keys.contains(key)) {
          copy(key, oldValues, oldPatch.find(key));
        } else if (cursor.get(key, key.length)) {
          append(key, key.length, cursor.value());
        }
      }
      BitSet masked = new MaskedSegment(baseKeys, old.masked()).without(changes.keys).masked();
      Generation patched =
          new Generation(
              snapshot.version(),
              old.baseVersion(),
              old.base(),
              masked,
              List.copyOf(all.keys),
              takeSegment());
      if (!owner.memory.tryReserve(patched.retainedBytes())) {
        return false;
      }
      addTile(range, patched);
      return true;
    }
  }

  private Vector[] decode(Segment segment) {
    Vector[] columns = new Vector[values.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Vector.of(types.get(i));
      segment.column(i).decode(0, segment.size(), columns[i]);
    }
    return columns;
  }

  /** A deleted key has no row, which is -1. */
  private void copy(byte[] key, Vector[] source, int row) {
    if (row >= 0) {
      keys.append(key, Keys.SPACE_LENGTH, key.length);
      for (int i = 0; i < values.length; i++) {
        values[i].append(source[i], row);
      }
    }
  }

  private void append(byte[] key, int keyLength, Bytes row) {
    keys.append(key, Keys.SPACE_LENGTH, keyLength);
    decoder.decode(row, values);
    bytes += row.length();
  }

  private Segment takeSegment() {

    EncodedColumn[] encoded = new EncodedColumn[values.length + 1];
    for (int i = 0; i < values.length; i++) {
      encoded[i] = EncodedColumn.of(values[i], types.get(i));
      values[i].clear();
    }
    encoded[values.length] = StringColumn.ofDistinct(keys);
    Segment segment = new Segment(keys.size(), encoded);
    keys = new BytesVector();
    bytes = 0;
    return segment;
  }

  private void addTile(KeyRange range, Generation generation) {
    Tile tile = new Tile(range);
    tile.generation = generation;
    built.add(tile);
  }
}
