package dev.quarry.tests.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dseed} and {@code -Dscripts} choose the scripts; {@code -Dmysql.port} adds MySQL. */
class HuntTest {
  private static final int STATEMENTS_PER_SCRIPT = 200;

  @Test
  void everyWayOfRunningAStatementGivesOneAnswer(@TempDir Path directory)
      throws IOException, SQLException {
    List<Long> failedSeeds = new ArrayList<>();
    Integer port = Integer.getInteger("mysql.port");
    try (TestServer server = new TestServer(directory.resolve("tiny"), TestServer.TINY_THRESHOLDS);
        TestServer shortOfMemory =
            new TestServer(directory.resolve("spilling"), TestServer.SPILLING);
        Connection spilling = shortOfMemory.connect(Sql.PLAIN_DRIVER);
        Connection optimised = server.connect(Sql.PLAIN_DRIVER);
        Connection plain = server.connect(Sql.PLAIN_DRIVER);
        Connection mySql = port == null ? null : Sql.connectToMySql(port)) {
      Sql.run(plain, "SET quarry_disabled_optimizations = 'ALL'");
      for (Connection connection : List.of(optimised, spilling)) {
        Sql.run(connection, "SET GLOBAL innodb_flush_log_at_trx_commit = 0");
      }
      Map<String, Connection> subjects =
          new TreeMap<>(Map.of("optimised", optimised, "plain", plain, "spilling", spilling));
      if (mySql != null) {
        subjects.put(Hunter.MYSQL, mySql);
      }
      for (Connection connection : subjects.values()) {
        // The driver would have each column sent in its own character set.
        Sql.run(connection, "SET character_set_results = utf8mb4");
      }
      Hunter hunter = new Hunter(subjects);
      long first = Long.getLong("seed", 0);
      for (long seed = first; seed < first + Integer.getInteger("scripts", 10); seed++) {
        String finding = hunter.hunt(Scripts.generate(seed, STATEMENTS_PER_SCRIPT));
        if (finding != null) {
          // At once, since a long run may be stopped.
          System.out.println("-- seed " + seed + "\n" + finding);
          failedSeeds.add(seed);
        }
      }
      assertThat(failedSeeds).isEmpty();
      assertThat(hunter.refusedShare()).isLessThan(0.1);
    }
  }
}
