package dev.quarry.tests.durability;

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
final class ServerProcess implements AutoCloseable {
  private static final Pattern READY = Pattern.compile("Quarry is ready on [\\d.]+:(\\d+)");

  private final Process process;
  private final int port;

  /** The heap is small, so that a few megabytes make a large transaction. */
  ServerProcess(Path directory) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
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

  Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:mysql://127.0.0.1:"
            + port
            + "/crash?user=root&allowLoadLocalInfile=true&createDatabaseIfNotExist=true");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
