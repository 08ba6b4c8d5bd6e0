package dev.quarry.tests.logic;

import dev.quarry.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.StringJoiner;

/** Rewrites test files with a MySQL server's outcomes. {@code tests/record} starts it. */
public final class Recorder {
  private Recorder() {}

  /** Takes the server's port on this machine, then the files. */
  public static void main(String[] arguments) throws IOException, SQLException {
    for (int i = 1; i < arguments.length; i++) {
      Path file = Path.of(arguments[i]);
      try (Connection connection = Sql.connectToMySql(Integer.parseInt(arguments[0]))) {
        Sql.useFreshDatabase(connection, SqlLogicTest.databaseFor(file));
        StringJoiner text = new StringJoiner("\n");
        for (Block block : Block.parse(file)) {
          Block recorded = block.recordOn(connection);
          if (recorded.header().contains("error") && !recorded.header().equals(block.header())) {
            System.out.println(file + ":" + block.line() + ": " + recorded.header());
          }
          text.add(recorded.text());
        }
        Files.writeString(file, text.toString());
      }
    }
  }
}
