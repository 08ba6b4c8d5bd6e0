package dev.quarry.catalog.codec;

import dev.quarry.kv.Keys;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** The entries that one row has in an index, in key order. It is reused from row to row. */
public final class EntrySet {
  private final List<Entry> entries = new ArrayList<>();
  private int size;

  /** A key and its value. */
  public record Entry(ByteBuilder key, ByteBuilder value) {}

  /** Adds an empty entry, to be written. Of several with one key, the first stays. */
  public Entry add() {
    if (size == entries.size()) {
      entries.add(new Entry(new ByteBuilder(), new ByteBuilder()));
    }
    Entry entry = entries.get(size++);
    entry.key.clear();
    entry.value.clear();
    return entry;
  }

  public int size() {
    return size;
  }

  public Entry get(int position) {
    return entries.get(position);
  }

  public EntrySet clear() {
    size = 0;
    return this;
  }

  /** Replaces the contents with a row's entries. */
  public EntrySet fill(EntrySetEncoder index, Vector[] columns, int row, ByteBuilder rowKey) {
    index.addEntries(columns, row, rowKey, clear());
    entries.subList(0, size).sort((left, right) -> compare(left.key, right.key));
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (kept == 0 || compare(get(kept - 1).key, get(i).key) != 0) {
        Collections.swap(entries, i, kept++);
      } else {
        index.repeat(get(kept - 1).value);
      }
    }
    size = kept;
    return this;
  }

  /** Visits what must be removed from this set, and what written, to make it the other. */
  public void forEachDifference(EntrySet other, Consumer<Entry> removed, Consumer<Entry> written) {
    int own = 0;
    int others = 0;
    while (own < size || others < other.size) {
      int order =
          own == size
              ? 1
              : others == other.size ? -1 : compare(get(own).key, other.get(others).key);
      if (order < 0) {
        removed.accept(get(own));
      } else if (order > 0 || compare(get(own).value, other.get(others).value) != 0) {
        written.accept(other.get(others));
      }
      own += order <= 0 ? 1 : 0;
      others += order >= 0 ? 1 : 0;
    }
  }

  private static int compare(ByteBuilder left, ByteBuilder right) {
    return Keys.compare(left.data(), left.length(), right.data(), right.length());
  }
}
