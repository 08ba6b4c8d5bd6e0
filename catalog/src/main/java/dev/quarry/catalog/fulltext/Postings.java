package dev.quarry.catalog.fulltext;

import dev.quarry.catalog.codec.EntrySet;
import dev.quarry.catalog.codec.EntrySetEncoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;

/**
 * The entries of a full-text index: one for each distinct word of a row.
 *
 * <pre>
 * key    space | the word's key | 00 | locator
 * value  how often the row has the word (1 to 4 bytes, little-endian)
 * </pre>
 */
public final class Postings implements EntrySetEncoder {
  private final Index index;
  private final Words words;
  private final int[] positions;

  public Postings(Table table, Index index) {
    this.index = index;
    words = new Words(index);
    positions = index.columns().stream().mapToInt(table::position).toArray();
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public void addEntries(Vector[] columns, int row, ByteBuilder rowKey, EntrySet entries) {
    Words.Visitor adder =
        (word, indexed) -> {
          if (indexed) {
            EntrySet.Entry entry = entries.add();
            KeyCodec.startKey(index, entry.key())
                .append(word.slice())
                .append(0)
                .append(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length());
            entry.value().append(1);
          }
        };
    for (int position : positions) {
      BytesVector text = (BytesVector) columns[position];
      if (!text.isNull(row)) {
        words.forEach(text.data(), text.start(row), text.end(row), adder);
      }
    }
  }

  @Override
  public void repeat(ByteBuilder value) {
    int count = count(value.data(), value.length()) + 1;
    value
        .clear()
        .appendWord(count, Integer.BYTES - Integer.numberOfLeadingZeros(count) / Byte.SIZE);
  }

  /** The entries of one word, or of all that start with it. */
  public static KeyRange range(Index index, byte[] word, boolean asPrefix) {
    ByteBuilder key = KeyCodec.startKey(index, new ByteBuilder()).append(word);
    byte[] low = (asPrefix ? key : key.append(0)).toBytes();
    KeyCodec.advancePastPrefix(key);
    return new KeyRange(low, key.toBytes());
  }

  /** Where the locator starts in the key of an entry whose word's key has at least that length. */
  public static int locatorStart(byte[] key, int wordLength) {
    int at = Keys.SPACE_LENGTH + wordLength;
    while (key[at] != 0) {
      at++;
    }
    return at + 1;
  }

  public static int count(byte[] value, int length) {
    int count = 0;
    for (int i = 0; i < length; i++) {
      count |= (value[i] & 0xFF) << (Byte.SIZE * i);
    }
    return count;
  }
}
