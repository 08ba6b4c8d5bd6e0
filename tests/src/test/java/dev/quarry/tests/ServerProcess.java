package dev.quarry.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code quarry serve} in a process of its own, which closing kills without warning. */
public final class ServerProcess implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("Quarry is ready on [\\d.]+:(\\d+)");

  private final Process process;
  private final int port;

  public ServerProcess(Path directory, int heapMegabytes) throws IOException {
    process =
        Jvm.of(
                "-Xmx" + heapMegabytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "dev.quarry.server.cli.Main",
                "serve",
                "--insecure",
                "--port=0",
                "--data-dir=" + directory.resolve("data"))
            .redirectError(directory.resolve("errors").toFile())
            .start();
    BufferedReader output = process.inputReader(UTF_8);
    Matcher ready = READY.matcher(String.valueOf(output.readLine()));
    if (!ready.find()) {
      close();
      throw new IOException(
          "The server did not start: " + Files.readString(directory.resolve("errors")));
    }
    port = Integer.parseInt(ready.group(1));
  }

  public int port() {
    return port;
  }

  public Connection connect() throws SQLException {
    return connect("");
  }

  /** Takes Connector/J's properties as in a URL. */
  public Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:"
            + port
            + "/crash?user=root&allowLoadLocalInfile=true&createDatabaseIfNotExist=true&"
            + properties);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
