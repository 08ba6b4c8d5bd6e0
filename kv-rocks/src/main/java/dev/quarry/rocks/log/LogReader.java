package dev.quarry.rocks.log;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/** The bytes that a file's last lap has left, as far as they follow each other without a hole. */
final class LogReader extends InputStream {
  private static final byte[] ZEROS = new byte[Frames.SECTOR];

  private final Path path;
  private final InputStream file;
  private final ByteBuffer sector = ByteBuffer.allocate(Frames.SECTOR).position(Frames.SECTOR);
  final int lap;

  // The frame whose bytes lie between the sector's position and its limit.
  private int frameLap;
  private boolean followsSync;

  /** Whether all frames so far were of the lap, each directly after the one before. */
  private boolean unbroken = true;

  private LogReader(Path path, int lap) throws IOException {
    this.path = path;
    this.lap = lap;
    file = new BufferedInputStream(new FileInputStream(path.toFile()));
  }

  /** The number of a file's last lap, or 0 if it has had none. Checks every sector. */
  private static int lastLap(Path path) throws IOException {
    int last = 0;
    try (LogReader frames = new LogReader(path, 0)) {
      while (frames.nextFrame()) {
        last = Math.max(last, frames.frameLap);
      }
    }
    return last;
  }

  static LogReader open(Path path) throws IOException {
    return new LogReader(path, lastLap(path));
  }

  @Override
  public int read() throws IOException {
    return hasBytes() ? Byte.toUnsignedInt(sector.get()) : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (length > 0 && !hasBytes()) {
      return -1;
    }
    int part = Math.min(length, sector.remaining());
    sector.get(into, start, part);
    return part;
  }

  private boolean hasBytes() throws IOException {
    while (!unbroken || !sector.hasRemaining()) {
      if (!nextFrame()) {
        return false;
      }
      // A loss of power leaves holes only in what was never synced.
      if (!unbroken && frameLap == lap && followsSync) {
        throw damaged();
      }
    }
    return true;
  }

  private boolean nextFrame() throws IOException {
    int start = sector.limit();
    sector.clear();
    while (endsAt(start)) {
      unbroken &= start == Frames.SECTOR || !Frames.hasRoomAt(start);
      if (!readSector()) {
        sector.position(Frames.SECTOR);
        return false;
      }
      start = 0;
    }
    enterFrame(start);
    return true;
  }

  private boolean readSector() throws IOException {
    int count = file.readNBytes(sector.array(), 0, Frames.SECTOR);
    Arrays.fill(sector.array(), count, Frames.SECTOR, (byte) 0);
    return count > 0;
  }

  private boolean endsAt(int start) {
    return Arrays.equals(sector.array(), start, Frames.SECTOR, ZEROS, start, Frames.SECTOR);
  }

  private void enterFrame(int start) throws DamagedLogException {
    if (!Frames.hasRoomAt(start)) {
      throw damaged();
    }
    int end = start + Frames.HEADER + sector.getChar(start + Frames.LENGTH_AT);
    if (end > Frames.SECTOR
        || sector.getInt(start) != Frames.checksum(sector.array(), start, end)) {
      throw damaged();
    }
    frameLap = sector.getInt(start + Frames.LAP_AT);
    followsSync = sector.get(start + Frames.FOLLOWS_SYNC_AT) != 0;
    unbroken &= frameLap == lap;
    sector.limit(end).position(start + Frames.HEADER);
  }

  DamagedLogException damaged() {
    return new DamagedLogException(path);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
