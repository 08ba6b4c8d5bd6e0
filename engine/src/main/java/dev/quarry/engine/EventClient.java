package dev.quarry.engine;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.InputStream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Stands in for the client that an event does not have. */
final class EventClient implements Client {
  @Override
  public String host() {
    return "localhost";
  }

  @Override
  public @Nullable SSLSession tls() {
    return null;
  }

  @Override
  public boolean isSecure() {
    return true;
  }

  @Override
  public boolean countsFoundRows() {
    return false;
  }

  @Override
  public InputStream openFile(String path) {
    throw new SqlException(ErrorCode.LOCAL_FILES_DISABLED);
  }

  /** Its session ends with the run, which KILL has stopped. */
  @Override
  public void disconnect() {}
}
