package dev.quarry.operators.spill;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/**
 * A temporary file that one thread appends to, and any number then read. The operating system
 * removes it when it is closed or the process ends.
 */
final class SpillFile {
  private static final long BYTES_PER_SPACE_CHECK = 16 << 20;

  private final SpillSpace space;
  private final FileChannel channel;
  private long length;
  private long checkedLength;

  SpillFile(SpillSpace space) {
    this.space = space;
    try {
      channel =
          FileChannel.open(
              space.directory().get().resolve("spill-" + UUID.randomUUID()),
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns where the bytes start. */
  long append(ByteBuffer bytes) {
    if (length - checkedLength > BYTES_PER_SPACE_CHECK) {
      Path unused = space.directory().get();
      checkedLength = length;
    }
    long offset = length;
    space.bytesWritten().add(bytes.remaining());
    try {
      while (bytes.hasRemaining()) {
        length += channel.write(bytes, length);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return offset;
  }

  /** Fills the buffer from its start to its limit. */
  void read(long offset, ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, offset + bytes.position()) < 0) {
          throw new EOFException();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static SqlException failure(IOException cause) {
    return new SqlException(ErrorCode.STORAGE_ERROR, "a temporary file failed: " + cause);
  }
}
