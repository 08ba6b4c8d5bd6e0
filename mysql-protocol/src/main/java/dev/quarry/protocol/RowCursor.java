package dev.quarry.protocol;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.ByteStreams;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * The packets of a result that the client fetches bit by bit. They are all made at once, so that
 * the statement ends and later ones cannot change them. Many go into a temporary file.
 */
final class RowCursor implements AutoCloseable {
  private static final int MAX_MEMORY_BYTES = 32 << 10;

  private final PacketWriter newest = new PacketWriter();
  private @Nullable SeekableByteChannel file;
  private @Nullable InputStream unread;
  private long rows;
  private final MemoryBudget memory;
  private long heldBytes;

  RowCursor(MemoryBudget memory) {
    this.memory = memory;
  }

  /** Where the caller is to write one more row. */
  PacketWriter nextRow() {
    if (newest.bytes().length() >= MAX_MEMORY_BYTES) {
      spill();
    }
    rows++;
    return newest;
  }

  /** Charges what stays in memory until the cursor is closed. */
  void endRows() {
    if (newest.bytes().length() >= MAX_MEMORY_BYTES) {
      spill();
    }
    long bytes = newest.bytes().data().length + (file == null ? 0L : MAX_MEMORY_BYTES);
    memory.reserve(bytes);
    heldBytes = bytes;
  }

  private void spill() {
    try {
      if (file == null) {
        file =
            Files.newByteChannel(
                Files.createTempFile("quarry-cursor", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      // In small writes: the JDK copies each to a buffer outside the heap, which the thread keeps.
      ByteStreams.copy(inMemory(), Channels.newOutputStream(file));
      newest.clear();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private InputStream inMemory() {
    return new ByteArrayInputStream(newest.bytes().data(), 0, newest.bytes().length());
  }

  boolean hasRows() {
    return rows > 0;
  }

  void moveRowTo(PacketWriter out) {
    try {
      if (unread == null) {
        InputStream tail = inMemory();
        unread =
            file == null
                ? tail
                : new SequenceInputStream(
                    new BufferedInputStream(Channels.newInputStream(file.position(0))), tail);
      }
      out.begin();
      int length;
      do {
        byte[] header = unread.readNBytes(PacketReader.HEADER_BYTES);
        length =
            ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt()
                & PacketReader.MAX_FRAME_BYTES;
        out.writeBytes(unread.readNBytes(length));
      } while (length == PacketReader.MAX_FRAME_BYTES);
      out.end();
      rows--;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    memory.release(heldBytes);
    heldBytes = 0;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static SqlException failure(IOException cause) {
    return new SqlException(
        ErrorCode.STORAGE_ERROR, "a cursor's temporary file failed: " + cause.getMessage());
  }
}
