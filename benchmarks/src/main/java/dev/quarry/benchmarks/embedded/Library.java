package dev.quarry.benchmarks.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A database on files. Each peer follows the Quarry whose commits are as durable as its own. */
enum Library {
  QUARRY_UNSYNCED(
      "jdbc:quarry:file:%s?database=bench", "SET GLOBAL innodb_flush_log_at_trx_commit = 0"),
  H2("jdbc:h2:%s/bench"),
  QUARRY("jdbc:quarry:file:%s?database=bench"),
  SQLITE("jdbc:sqlite:%s/bench?journal_mode=WAL&synchronous=FULL&busy_timeout=60000");

  private final String url;
  private final String settings;

  Library(String url) {
    this(url, "");
  }

  Library(String url, String settings) {
    this.url = url;
    this.settings = settings;
  }

  Connection connect(Path files) throws IOException, SQLException {
    Connection connection =
        DriverManager.getConnection(
            url.replace("%s", Files.createDirectories(files.resolve(name())).toString()));
    if (!settings.isEmpty()) {
      run(connection, settings);
    }
    return connection;
  }

  static void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
