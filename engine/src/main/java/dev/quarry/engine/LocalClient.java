package dev.quarry.engine;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The client of a session in this process, which reads the process's own files. */
record LocalClient(boolean countsFoundRows, Runnable onDisconnect) implements Client {
  @Override
  public @Nullable SSLSession tls() {
    return null;
  }

  @Override
  public boolean isSecure() {
    return true;
  }

  @Override
  public String host() {
    return "localhost";
  }

  @Override
  public InputStream openFile(String path) {
    try {
      return Files.newInputStream(Path.of(path));
    } catch (IOException | java.nio.file.InvalidPathException e) {
      throw new SqlException(ErrorCode.FILE_NOT_FOUND, path);
    }
  }

  @Override
  public void disconnect() {
    onDisconnect.run();
  }
}
