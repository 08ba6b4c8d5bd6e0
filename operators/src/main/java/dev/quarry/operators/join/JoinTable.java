package dev.quarry.operators.join;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Ordering;
import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The build side's rows, chained by key. One integer key is its own word, and indexes the chains
 * directly if its values are dense, or else by its rank in their bitmap if they have one. Any other
 * key's word is its hash. Lanes share it, read only.
 */
final class JoinTable {
  private static final int DENSE_SLOTS_PER_ROW = 8;
  private static final int WORDS_PER_RANKED_ROW = 16;
  private static final int MAX_DENSE_SLOTS = 1 << 28;

  final Chunk rows;
  final Vector[] keys;
  final Ordering[] orderings;

  /** The values of the only key, if that is an integer. */
  final @Nullable KeySet keySet;

  /** Whether each key has a chain of its own. */
  final boolean dense;

  /** If the chains are in the order of the keys' bits: the keys before each word of the bitmap. */
  final int @Nullable [] ranks;

  final boolean hasNullKey;
  final long[] words;

  /** These hold one more than a row's position, so that zero ends a chain. */
  final int[] heads;

  final int[] next;

  /**
   * The bits of a head that hold its row. Unless the table is dense, each of the others is set if
   * the chain has a key that chooses it.
   */
  final int rowMask;

  private final int rowBits;

  /** Whether no chain has a second row. */
  final boolean hasNoChains;

  JoinTable(Chunk rows, Vector[] keys, List<SqlType> keyTypes, Reservation reservation) {
    this.rows = rows;
    this.keys = keys;
    int size = rows.size();
    orderings = keyTypes.stream().map(Ordering::of).toArray(Ordering[]::new);
    boolean integer = keys.length == 1 && keyTypes.get(0).representation() == Representation.LONG;
    keySet = integer ? KeySet.of((LongVector) keys[0]) : null;
    long span = keySet == null ? 0 : keySet.max() - keySet.min();
    long[] bitmap = keySet == null ? null : keySet.bitmap();
    boolean direct =
        keySet != null
            && bitmap != null
            && span < Math.min(MAX_DENSE_SLOTS, (long) DENSE_SLOTS_PER_ROW * size)
            && reservation.tryCover((span + 1 + size) * Integer.BYTES + keySet.retainedBytes(), 0);
    ranks =
        !direct && bitmap != null && span / Long.SIZE < (long) WORDS_PER_RANKED_ROW * size
            ? ranksOf(bitmap, (int) (span / Long.SIZE) + 1)
            : null;
    dense = direct || ranks != null;
    int slots =
        direct
            ? (int) span + 1
            : dense
                ? size
                : keys.length == 0 ? 1 : Integer.highestOneBit(Math.min(size + 1, 1 << 28)) << 2;
    reservation.cover(
        ((long) slots + size + (ranks == null ? 0 : ranks.length)) * Integer.BYTES
            + (keySet == null ? (long) size * Long.BYTES : keySet.retainedBytes()));
    words = integer ? ((LongVector) keys[0]).values() : hash(keys, size, new long[size]);
    heads = new int[slots];
    next = new int[size];
    rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(size);
    rowMask = (int) ((1L << rowBits) - 1);
    hasNullKey = link(size);
    int links = 0;
    for (int link : next) {
      links |= link;
    }
    hasNoChains = links == 0;
  }

  private static int[] ranksOf(long[] bitmap, int words) {
    int[] ranks = new int[words];
    for (int word = 0, rank = 0; word < words; word++) {
      ranks[word] = rank;
      rank += Long.bitCount(bitmap[word]);
    }
    return ranks;
  }

  /** The number of bits that are set before one. */
  static int rankOf(long bit, long[] bitmap, int[] ranks) {
    int word = (int) (bit >>> 6);
    return ranks[word] + Long.bitCount(bitmap[word] & ~(-1L << bit));
  }

  /** In a dense table, the slot of a key that it has. */
  private int slotOfKey(long key) {
    KeySet set = requireNonNull(keySet);
    return ranks == null
        ? (int) (key - set.min())
        : rankOf(key - set.min(), requireNonNull(set.bitmap()), ranks);
  }

  /** Chains the rows in their order, but for those with a NULL key. Returns whether any had one. */
  private boolean link(int size) {
    boolean mayHaveNulls = mayHaveNulls(keys);
    boolean sawNull = false;
    for (int row = size - 1; row >= 0; row--) {
      if (mayHaveNulls && hasNull(keys, row)) {
        sawNull = true;
      } else {
        long hash = dense ? 0 : Ordering.mix(words[row]);
        int slot = dense ? slotOfKey(words[row]) : slotOf(hash);
        next[row] = heads[slot] & rowMask;
        heads[slot] = (heads[slot] & ~rowMask) | (dense ? 0 : tagOf(hash)) | (row + 1);
      }
    }
    return sawNull;
  }

  int slotOf(long hash) {
    return (int) hash & (heads.length - 1);
  }

  int tagOf(long hash) {
    return 1 << (rowBits + (int) (((hash >>> 32) * (Integer.SIZE - rowBits)) >>> 32));
  }

  long[] hash(Vector[] values, int size, long[] hashes) {
    Arrays.fill(hashes, 0, size, 0);
    for (int key = 0; key < values.length; key++) {
      orderings[key].addToHashes(values[key], hashes);
    }
    return hashes;
  }

  boolean hasKeys(int row, Vector[] values, int valueRow) {
    for (int key = 0; key < keys.length; key++) {
      if (!orderings[key].equalValues(keys[key], row, values[key], valueRow)) {
        return false;
      }
    }
    return true;
  }

  private static boolean mayHaveNulls(Vector[] keys) {
    for (Vector key : keys) {
      if (key.mayHaveNulls()) {
        return true;
      }
    }
    return false;
  }

  static boolean hasNull(Vector[] keys, int row) {
    for (Vector key : keys) {
      if (key.isNull(row)) {
        return true;
      }
    }
    return false;
  }
}
