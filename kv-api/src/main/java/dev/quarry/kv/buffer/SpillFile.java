package dev.quarry.kv.buffer;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.FileErrors;
import dev.quarry.kv.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.CRC32C;

/** The temporary file that holds one transaction's spilled runs. It vanishes when closed. */
final class SpillFile implements AutoCloseable {
  private final FileChannel channel;
  private long size;

  SpillFile(Path directory) {
    try {
      channel =
          FileChannel.open(
              directory.resolve(UUID.randomUUID() + ".spill"),
              CREATE_NEW,
              READ,
              WRITE,
              DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Where a block lies, and how to tell that it is intact. */
  record Extent(long position, int length, int checksum) {}

  /** Appends what lies before the buffer's position. */
  Extent append(ByteBuffer block) {
    CRC32C checksum = new CRC32C();
    checksum.update(block.flip());
    Extent extent = new Extent(size, block.limit(), (int) checksum.getValue());
    block.rewind();
    try {
      while (block.hasRemaining()) {
        size += channel.write(block, size);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return extent;
  }

  ByteBuffer read(Extent extent, Bytes target) {
    ByteBuffer block = ByteBuffer.wrap(target.resize(extent.length()), 0, extent.length());
    try {
      while (block.hasRemaining()) {
        if (channel.read(block, extent.position() + block.position()) < 0) {
          throw new IOException("the file is cut short");
        }
      }
      if (checksum(target.data(), extent.length()) != extent.checksum()) {
        throw new IOException("the file is damaged");
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return block.flip();
  }

  static int checksum(byte[] data, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(data, 0, length);
    return (int) checksum.getValue();
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static StoreException failure(IOException cause) {
    return new StoreException(
        StoreException.Reason.IO,
        "a large transaction's temporary file failed: " + FileErrors.describe(cause),
        cause);
  }
}
