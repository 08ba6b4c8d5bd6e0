package dev.quarry.rocks.log;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;

/**
 * Writes {@link Frames} to one file, again from its start in each lap. It overwrites where it can,
 * since a sync then need not write the file's size too, and takes half as long.
 */
final class LogWriter implements Closeable {
  /** The operating system's. One that is written whole need not first be read from the disk. */
  private static final int PAGE = 4096;

  private static final byte[] ZEROS = new byte[PAGE];
  private static final int BUFFERED_BYTES = 64 << 10;

  /** So many zeros are put ahead when a small write reaches the end of the file. */
  private static final int GROWTH = 256 << 10;

  private static final int SMALL_WRITE = GROWTH / 16;
  private static final int NO_FRAME = -1;

  // A FileChannel would do both jobs, but closes itself when a committing thread is interrupted.
  private final RandomAccessFile file;
  private final AsynchronousFileChannel syncs;

  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFERED_BYTES + 2 * PAGE);
  private int frameStart = NO_FRAME;
  private int lap;
  private boolean synced = true;

  /** Where the buffer goes. */
  private long position;

  /** The file has zeros from the position up to here, and then what an earlier lap left. */
  private long zeroedUntil;

  private long size;

  /** The file is to be {@linkplain #clear cleared} before its first lap. */
  LogWriter(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
    try {
      syncs = AsynchronousFileChannel.open(path, WRITE);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  void beginLap(int number) {
    lap = number;
    position = 0;
    zeroedUntil = 0;
  }

  long bytesInLap() {
    return position;
  }

  boolean isSynced() {
    return synced;
  }

  void append(byte[] bytes) throws IOException {
    for (int done = 0; done < bytes.length; ) {
      if (frameStart == NO_FRAME) {
        openFrame();
      }
      int room = Frames.roomAt(end());
      int part = Math.min(room, bytes.length - done);
      buffer.put(bytes, done, part);
      done += part;
      if (part == room) {
        closeFrame();
        if (buffer.position() >= BUFFERED_BYTES) {
          write();
        }
      }
    }
  }

  private long end() {
    return position + buffer.position();
  }

  private void openFrame() {
    if (!Frames.hasRoomAt(end())) {
      buffer.put(ZEROS, 0, Frames.roomAt(end()));
    }
    frameStart = buffer.position();
    buffer.position(frameStart + Frames.HEADER);
  }

  private void closeFrame() {
    buffer
        .putInt(frameStart + Frames.LAP_AT, lap)
        .put(frameStart + Frames.FOLLOWS_SYNC_AT, (byte) (synced ? 1 : 0))
        .putShort(
            frameStart + Frames.LENGTH_AT, (short) (buffer.position() - frameStart - Frames.HEADER))
        .putInt(frameStart, Frames.checksum(buffer.array(), frameStart, buffer.position()));
    frameStart = NO_FRAME;
    synced = false;
  }

  /** Hands what has been appended to the operating system. */
  void write() throws IOException {
    if (frameStart != NO_FRAME) {
      closeFrame();
    }
    long end = end();
    if (end == position) {
      return;
    }
    if (end > zeroedUntil) {
      buffer.put(ZEROS, 0, Math.floorMod(-end, PAGE));
      zeroedUntil = end();
    }
    file.seek(position);
    file.write(buffer.array(), 0, buffer.position());
    if (zeroedUntil > size) {
      size = zeroedUntil;
      if (end - position < SMALL_WRITE) {
        grow();
      }
    }
    position = end;
    buffer.clear();
  }

  private void grow() throws IOException {
    for (long wanted = size + GROWTH; size < wanted; size += PAGE) {
      file.write(ZEROS);
    }
    zeroedUntil = size;
  }

  void sync() throws IOException {
    if (!synced) {
      syncs.force(false);
      synced = true;
    }
  }

  /** Empties the file, durably. */
  void clear() throws IOException {
    if (file.length() > 0) {
      file.setLength(0);
      syncs.force(true);
    }
    size = 0;
    beginLap(lap);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      syncs.close();
    }
  }
}
