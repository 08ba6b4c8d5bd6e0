package dev.quarry.engine;

import java.io.InputStream;

/** The other end of a session. */
public interface Client {
  String user();

  String host();

  /** Whether an UPDATE counts the rows that it matched, and not only those that it changed. */
  boolean countsFoundRows();

  /** The file of a LOAD DATA LOCAL. Called only where the session may block. */
  InputStream openFile(String path);

  /** Ends the connection, for KILL. Any thread may call it. Its owner then closes the session. */
  void disconnect();
}
