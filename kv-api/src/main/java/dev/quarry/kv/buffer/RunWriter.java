package dev.quarry.kv.buffer;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Keys;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes ascending keys to a spill file, as one {@link SpilledRun} per space.
 *
 * <pre>
 * block    records; the versions of a key are in one block, newest first
 * record   write number (8 bytes) | key length (4) | value length, or -1 (4) | key | value
 * </pre>
 *
 * Only the first version of a key carries the key; the others have a key length of 0.
 */
final class RunWriter {
  static final int BLOCK_SIZE = 16 << 10;
  static final int KEY_LENGTH_AT = 8;
  static final int VALUE_LENGTH_AT = 12;
  static final int HEADER_LENGTH = 16;

  private final SpillFile file;
  private final KeyFilter filter;
  private final boolean filters;
  private final long firstNumber;
  private final List<SpilledRun> runs = new ArrayList<>();
  private final List<byte[]> firstKeys = new ArrayList<>();
  private final List<SpillFile.Extent> extents = new ArrayList<>();
  private final Bytes key = new Bytes();
  private ByteBuffer block = ByteBuffer.allocate(2 * BLOCK_SIZE);
  private boolean keyWritten;

  /**
   * @param writeCount zero for a run in which no single key will be looked up
   */
  RunWriter(SpillFile file, long firstNumber, int writeCount) {
    filters = writeCount > 0;
    this.file = file;
    this.firstNumber = firstNumber;
    filter = new KeyFilter(writeCount);
  }

  void startKey(Bytes next) {
    if (!firstKeys.isEmpty() && Keys.space(next.data()) != Keys.space(key.data())) {
      finishRun();
    } else if (block.position() >= BLOCK_SIZE) {
      finishBlock();
    }
    if (block.position() == 0) {
      firstKeys.add(next.toArray());
    }
    key.set(next);
    keyWritten = false;
    if (filters) {
      filter.add(KeyFilter.hash(key.data(), key.length()));
    }
  }

  void addVersion(long number, byte[] data, int valueStart, int valueLength) {
    int keyLength = keyWritten ? 0 : key.length();
    int length = HEADER_LENGTH + keyLength + Math.max(0, valueLength);
    if (length > block.remaining()) {
      block = ByteBuffer.allocate(2 * block.position() + length).put(block.flip());
    }
    block.putLong(number).putInt(keyLength).putInt(valueLength);
    block.put(key.data(), 0, keyLength).put(data, valueStart, Math.max(0, valueLength));
    keyWritten = true;
  }

  private void finishBlock() {
    extents.add(file.append(block));
    block.clear();
  }

  private void finishRun() {
    finishBlock();
    runs.add(new SpilledRun(file, firstKeys, extents, key.toArray(), filter, firstNumber));
    firstKeys.clear();
    extents.clear();
  }

  List<SpilledRun> finish() {
    if (!firstKeys.isEmpty()) {
      finishRun();
    }
    return runs;
  }
}
