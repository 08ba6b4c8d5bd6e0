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
import java.util.Collection;
import java.util.List;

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
      byte[] low = range.low();
      cursor.seek(range, false);
      while (cursor.next()) {
        if (keys.size() == owner.segmentRows || bytes >= MAX_SEGMENT_BYTES) {
          byte[] high = cursor.key().toArray();
          if (!addTile(new KeyRange(low, high), unpatched(snapshot)) || !owner.makeRoom()) {
            return;
          }
          low = high;
        }
        append(cursor.key().data(), cursor.key().length(), cursor.value());
      }
      addTile(new KeyRange(low, range.high()), unpatched(snapshot));
    }
  }

  private Generation unpatched(Snapshot snapshot) {
    return new Generation(snapshot.version(), MaskedSegment.whole(takeSegment()), List.of(), null);
  }

  /** Keeps the base, and reads only the ascending keys that have changed since it was made. */
  void patch(KeyRange range, Segment base, Collection<byte[]> changedKeys) {
    try (Snapshot snapshot = owner.store.newestSnapshot();
        Cursor cursor = snapshot.openCursor()) {
      for (byte[] key : changedKeys) {
        if (cursor.get(key, key.length)) {
          append(key, key.length, cursor.value());
        }
      }
      MaskedSegment masked = MaskedSegment.whole(base).without(changedKeys);
      addTile(
          range,
          new Generation(snapshot.version(), masked, List.copyOf(changedKeys), takeSegment()));
    }
  }

  private void append(byte[] key, int keyLength, Bytes row) {
    keys.append(key, Keys.SPACE_LENGTH, keyLength);
    decoder.decode(row, values);
    bytes += row.length();
  }

  private Segment takeSegment() {
    keys.trim();
    EncodedColumn[] encoded = new EncodedColumn[values.length];
    for (int i = 0; i < values.length; i++) {
      encoded[i] = EncodedColumn.of(values[i], types.get(i));
      values[i].clear();
    }
    Segment segment = new Segment(keys, encoded);
    keys = new BytesVector();
    bytes = 0;
    return segment;
  }

  private boolean addTile(KeyRange range, Generation generation) {
    if (!owner.memory.tryReserve(generation.retainedBytes())) {
      return false;
    }
    Tile tile = new Tile(range);
    tile.generation = generation;
    built.add(tile);
    return true;
  }
}
