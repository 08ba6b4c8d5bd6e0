package dev.quarry.executor.search;

import com.google.common.primitives.Ints;
import dev.quarry.kv.Bytes;
import dev.quarry.types.text.ByteBuilder;
import java.util.Arrays;

/** The rows that have one word, in the order of their locators, and how often each has it. */
final class PostingList {
  /** What the heap takes for a row, beside its locator's bytes. */
  static final int BYTES = 2 * Integer.BYTES;

  final Hit.Word word;
  private final ByteBuilder locators = new ByteBuilder();
  private int[] starts = {0};
  private int[] counts = {};
  private int size;

  PostingList(Hit.Word word) {
    this.word = word;
  }

  /** Takes the locator that ends a key. */
  void add(Bytes key, int locatorStart, int count) {
    starts = Ints.ensureCapacity(starts, size + 2, size);
    counts = Ints.ensureCapacity(counts, size + 1, size);
    counts[size] = count;
    starts[++size] = locators.append(key.data(), locatorStart, key.length()).length();
  }

  int size() {
    return size;
  }

  Hit hit(int position) {
    Hit hit = new Hit(Arrays.copyOfRange(locators.data(), starts[position], starts[position + 1]));
    hit.add(word, counts[position]);
    return hit;
  }

  /** Adds the word to a row if it has it, and returns whether it does. */
  boolean addTo(Hit row) {
    for (int low = 0, high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(
              locators.data(),
              starts[middle],
              starts[middle + 1],
              row.locator,
              0,
              row.locator.length);
      if (order == 0) {
        row.add(word, counts[middle]);
        return true;
      }
      low = order < 0 ? middle + 1 : low;
      high = order < 0 ? high : middle;
    }
    return false;
  }
}
