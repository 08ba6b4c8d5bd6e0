package dev.quarry.engine;

import java.io.InputStream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The other end of a session. */
public interface Client {
  String host();

  /** Null unless the connection has TLS. */
  @Nullable SSLSession tls();

  /** Whether nobody can listen in: it has TLS, or does not cross a network. */
  boolean isSecure();

  /** Whether an UPDATE counts the rows that it matched, and not only those that it changed. */
  boolean countsFoundRows();

  /** The file of a LOAD DATA LOCAL. Called only where the session may block. */
  InputStream openFile(String path);

  /** Ends the connection, for KILL. Any thread may call it. Its owner then closes the session. */
  void disconnect();
}
