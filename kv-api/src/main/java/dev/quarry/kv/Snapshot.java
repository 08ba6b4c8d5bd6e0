package dev.quarry.kv;

/** The committed contents of the store at one moment. Threads may share it. */
public interface Snapshot extends AutoCloseable {
  /** Orders snapshots: one with a higher version holds every commit of one with a lower. */
  long version();

  /** A cursor for long scans: it may block, and what it reads does not displace cached data. */
  Cursor openCursor();

  /** Gives up one holder's use. Its cursors must be closed first. */
  @Override
  void close();
}
