package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The newest writes, in a skip list that lives in three arrays. Each key has one node, which heads
 * a chain of its versions. Appending above the highest key needs no search.
 */
final class MemoryRun {
  static final int NONE = -1;

  private static final int MAX_HEIGHT = 12;
  private static final int HEAD = 0;
  private static final int SMALL = 256;
  private static final int KEPT_BYTES = 64 << 10;

  // The fields of a node, in nodes.
  private static final int KEY_START = 0;
  private static final int KEY_LENGTH = 1;
  private static final int NEWEST = 2;
  private static final int PREVIOUS = 3;
  private static final int NEXT = 4;

  // The fields of a version, in versions.
  private static final int NODE = 0;
  private static final int OLDER = 1;
  private static final int VALUE_START = 2;
  private static final int VALUE_LENGTH = 3;
  private static final int VERSION_FIELDS = 4;

  private final SplittableRandom random = new SplittableRandom(0);
  private final int[] tails = new int[MAX_HEIGHT];
  private final int[] path = new int[MAX_HEIGHT];
  private byte[] data = new byte[SMALL];
  private int[] nodes = new int[SMALL];
  private int[] versions = new int[SMALL];
  private int dataUsed;
  private int nodesUsed = NEXT + MAX_HEIGHT;
  private int versionCount;
  private int height = 1;

  /** Versions are numbered from 0 in the order of their writes. */
  int versionCount() {
    return versionCount;
  }

  long bytesUsed() {
    return dataUsed + (nodesUsed + (long) versionCount * VERSION_FIELDS) * Integer.BYTES;
  }

  void write(byte[] key, int keyLength, byte[] value, int valueLength) {
    int node = ceiling(key, keyLength);
    if (node == HEAD || compare(node, key, keyLength) != 0) {
      node = link(key, keyLength, node == HEAD ? tails : path);
    }
    int at = versionCount * VERSION_FIELDS;
    if (at + VERSION_FIELDS > versions.length) {
      versions = Arrays.copyOf(versions, versions.length * 2);
    }
    versions[at + NODE] = node;
    versions[at + OLDER] = nodes[node + NEWEST];
    versions[at + VALUE_START] = store(value, Math.max(0, valueLength));
    versions[at + VALUE_LENGTH] = valueLength;
    nodes[node + NEWEST] = versionCount++;
  }

  private int link(byte[] key, int keyLength, int[] predecessors) {
    int levels = Math.min(MAX_HEIGHT, 1 + Integer.numberOfTrailingZeros(random.nextInt()) / 2);
    for (; height < levels; height++) {
      path[height] = HEAD;
    }
    int node = nodesUsed;
    nodesUsed += NEXT + levels;
    if (nodesUsed > nodes.length) {
      nodes = Arrays.copyOf(nodes, nodes.length * 2);
    }
    nodes[node + KEY_START] = store(key, keyLength);
    nodes[node + KEY_LENGTH] = keyLength;
    nodes[node + NEWEST] = NONE;
    nodes[node + PREVIOUS] = predecessors[0];
    for (int level = 0; level < levels; level++) {
      int link = predecessors[level] + NEXT + level;
      nodes[node + NEXT + level] = nodes[link];
      if (nodes[link] == HEAD) {
        tails[level] = node;
      }
      nodes[link] = node;
    }
    nodes[nodes[node + NEXT] + PREVIOUS] = node;
    return node;
  }

  private int store(byte[] bytes, int length) {
    int start = dataUsed;
    dataUsed = Math.addExact(start, length);
    if (dataUsed > data.length) {
      data = Arrays.copyOf(data, Math.max(dataUsed, data.length * 2));
    }
    System.arraycopy(bytes, 0, data, start, length);
    return start;
  }

  /** Whether all its keys lie below one. */
  boolean isBelow(byte[] key, int keyLength) {
    return tails[0] == HEAD || compare(tails[0], key, keyLength) < 0;
  }

  /** The first node at or above a key, leaving its predecessors in path; else the head. */
  private int ceiling(byte[] key, int keyLength) {
    if (isBelow(key, keyLength)) {
      return HEAD;
    }
    int node = HEAD;
    int notBelow = HEAD;
    for (int level = height - 1; level >= 0; level--) {
      int next = nodes[node + NEXT + level];
      while (next != notBelow && compare(next, key, keyLength) < 0) {
        node = next;
        next = nodes[node + NEXT + level];
      }
      notBelow = next;
      path[level] = node;
    }
    return notBelow;
  }

  private int compare(int node, byte[] key, int keyLength) {
    return Keys.compare(data, nodes[node + KEY_START], nodes[node + KEY_LENGTH], key, keyLength);
  }

  private int newestBefore(int node, long limit) {
    int version = nodes[node + NEWEST];
    while (version != NONE && version >= limit) {
      version = versions[version * VERSION_FIELDS + OLDER];
    }
    return version;
  }

  /** Reads a key's newest version below {@code limit} into {@code value}. */
  Lookup get(byte[] key, int keyLength, long limit, Bytes value) {
    int node = ceiling(key, keyLength);
    int version =
        node == HEAD || compare(node, key, keyLength) != 0 ? NONE : newestBefore(node, limit);
    if (version == NONE) {
      return Lookup.UNWRITTEN;
    }
    int at = version * VERSION_FIELDS;
    if (versions[at + VALUE_LENGTH] == EntryScan.DELETION) {
      return Lookup.DELETED;
    }
    value.set(data, versions[at + VALUE_START], versions[at + VALUE_LENGTH]);
    return Lookup.FOUND;
  }

  /** Forgets all but that many versions. */
  void truncate(int count) {
    while (versionCount > count) {
      int at = --versionCount * VERSION_FIELDS;
      nodes[versions[at + NODE] + NEWEST] = versions[at + OLDER];
    }
  }

  void clear() {
    Arrays.fill(nodes, 0, NEXT + height, HEAD);
    Arrays.fill(tails, 0, height, HEAD);
    dataUsed = 0;
    nodesUsed = NEXT + MAX_HEIGHT;
    versionCount = 0;
    height = 1;
  }

  /** Clears, and gives back the memory of a large transaction. */
  void clearAndShrink() {
    clear();
    if (data.length + ((long) nodes.length + versions.length) * Integer.BYTES > KEPT_BYTES) {
      data = new byte[SMALL];
      nodes = new int[SMALL];
      versions = new int[SMALL];
    }
  }

  /** Writes every version out, keys ascending and each key's newest version first. */
  void writeTo(RunWriter writer, long firstNumber) {
    Bytes key = new Bytes();
    for (int node = nodes[HEAD + NEXT]; node != HEAD; node = nodes[node + NEXT]) {
      int version = nodes[node + NEWEST];
      if (version != NONE) {
        key.set(data, nodes[node + KEY_START], nodes[node + KEY_LENGTH]);
        writer.startKey(key);
      }
      while (version != NONE) {
        int at = version * VERSION_FIELDS;
        writer.addVersion(
            firstNumber + version, data, versions[at + VALUE_START], versions[at + VALUE_LENGTH]);
        version = versions[at + OLDER];
      }
    }
  }

  /** A reusable scan, which stays valid while more is written. */
  final class Scan extends EntryScan {
    private @Nullable Bytes end;
    private boolean backward;
    private long limit;
    private int node;

    /** Starts on all keys, ascending. */
    Scan seekAll() {
      end = null;
      backward = false;
      limit = Long.MAX_VALUE;
      node = nodes[HEAD + NEXT];
      return this;
    }

    /** Starts on a range, whose bounds are not copied, showing versions below a limit. */
    Scan seek(Bytes low, Bytes high, boolean isBackward, long versionLimit) {
      backward = isBackward;
      limit = versionLimit;
      end = backward ? low : high;
      node =
          backward
              ? nodes[ceiling(high.data(), high.length()) + PREVIOUS]
              : ceiling(low.data(), low.length());
      return this;
    }

    @Override
    public boolean next() {
      while (node != HEAD
          && (end == null || (compare(node, end.data(), end.length()) < 0) != backward)) {
        int current = node;
        node = nodes[current + (backward ? PREVIOUS : NEXT)];
        int version = newestBefore(current, limit);
        if (version != NONE) {
          int at = version * VERSION_FIELDS;
          key.set(data, nodes[current + KEY_START], nodes[current + KEY_LENGTH]);
          setValue(data, versions[at + VALUE_START], versions[at + VALUE_LENGTH]);
          return true;
        }
      }
      return false;
    }
  }
}
