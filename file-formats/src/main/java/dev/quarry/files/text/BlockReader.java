package dev.quarry.files.text;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Cuts a text file into blocks. */
final class BlockReader implements Closeable {
  static final int MAX_RECORD_BYTES = 16 << 20;

  /** The last block has at least this much of a large file, and so all of a footer. */
  private static final int TAIL_BYTES = 8 << 10;

  private final InputStream text;
  private final Syntax syntax;
  private final ByteBuilder rest = new ByteBuilder();
  private long offset;
  private boolean ended;

  BlockReader(TextFile file, long skippedLines, Syntax syntax) throws IOException {
    this.syntax = syntax;
    text = file.open();
    try {
      for (long line = 0, step = 1; line < skippedLines && step > 0; line++, offset += step) {
        step = TextFile.skipLine(text);
      }
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  boolean hasNext() {
    return !ended;
  }

  /**
   * Fills a block with about that many bytes, or more if a record is longer. After a failure there
   * is no next.
   */
  void next(Block block, int target) throws IOException {
    ended = true;
    block.offset = offset;
    block.length = rest.length();
    int capacity = Math.max(target + 2 * TAIL_BYTES, rest.length());
    if (block.bytes.length < capacity) {
      block.bytes = new byte[capacity];
    }
    System.arraycopy(rest.data(), 0, block.bytes, 0, rest.length());
    while (true) {
      block.length += text.readNBytes(block.bytes, block.length, capacity - block.length);
      block.last = block.length < capacity;
      int end =
          block.last
              ? syntax.boundary(block, block.length, block.length)
              : syntax.boundary(block, target, capacity - TAIL_BYTES);
      if (block.last) {
        return;
      }
      if (end >= 0) {
        rest.clear().append(block.bytes, end, block.length);
        block.length = end;
        offset += end;
        ended = false;
        return;
      }
      int limit = MAX_RECORD_BYTES + target + TAIL_BYTES;
      if (capacity >= limit) {
        throw new BadRow(
                ErrorCode.DATA_TOO_LONG,
                -1,
                (block.openQuote < 0
                        ? "a record is longer than "
                        : "a quote does not close within ")
                    + (MAX_RECORD_BYTES >> 20)
                    + " MB"
                    + (syntax instanceof JsonSyntax
                        ? ". An array counts as one, so write each object on a line of its own"
                        : ""))
            .at(block.lineAt(block.openQuote < 0 ? target : block.openQuote));
      }
      capacity = Math.min(2 * capacity, limit);
      if (block.bytes.length < capacity) {
        block.bytes = Arrays.copyOf(block.bytes, capacity);
      }
    }
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
