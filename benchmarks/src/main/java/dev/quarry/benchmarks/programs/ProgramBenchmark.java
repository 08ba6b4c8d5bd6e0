package dev.quarry.benchmarks.programs;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times each job on both servers in turn. The rows that they leave must agree. */
@Command(name = "programs", description = "Procedures, functions and triggers, beside MariaDB.")
public final class ProgramBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 1024;

  private static final String[] SCHEMA = {
    "CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(8,2))",
    "CREATE TABLE sale (id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(8,2))",
    "CREATE TABLE audit (id BIGINT PRIMARY KEY AUTO_INCREMENT, sale INT, difference DECIMAL(8,2))",
    "CREATE TRIGGER tidied BEFORE INSERT ON sale FOR EACH ROW SET NEW.name = UPPER(NEW.name)",
    "CREATE TRIGGER sold AFTER INSERT ON sale FOR EACH ROW INSERT INTO audit (sale, difference) VALUES (NEW.id, NEW.price)",
    """
    CREATE TRIGGER repriced AFTER UPDATE ON sale FOR EACH ROW
    IF NEW.price <> OLD.price THEN INSERT INTO audit (sale, difference) VALUES (NEW.id, NEW.price - OLD.price); END IF""",
    """
    CREATE PROCEDURE fill(n INT) BEGIN
      DECLARE i INT DEFAULT 0;
      WHILE i < n DO SET i = i + 1; INSERT INTO item VALUES (i, CONCAT('item ', i), i % 1000 / 10); END WHILE;
    END""",
    """
    CREATE PROCEDURE add_up() BEGIN
      DECLARE one, total DECIMAL(14,2) DEFAULT 0;
      DECLARE prices CURSOR FOR SELECT price FROM item;
      DECLARE EXIT HANDLER FOR NOT FOUND SET @answer = total;
      OPEN prices;
      LOOP FETCH prices INTO one; SET total = total + one; END LOOP;
    END""",
    """
    CREATE FUNCTION discounted(price DECIMAL(8,2)) RETURNS DECIMAL(8,2) DETERMINISTIC BEGIN
      IF price > 50 THEN RETURN price * 0.9; END IF;
      RETURN price;
    END""",
    "CREATE PROCEDURE reprice(wanted INT) UPDATE item SET price = price + 1 WHERE id = wanted"
  };

  private static final String OUTCOME =
      """
      SELECT CONCAT_WS(' ', CAST(@answer AS DECIMAL(14,2)), (SELECT SUM(price + CRC32(name)) FROM item), (SELECT SUM(price + CRC32(name)) FROM sale),
        (SELECT SUM(sale + difference) FROM audit))""";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(
      names = "--rows",
      description = "The rows of each job. A client sends a tenth as many single statements.")
  int rows = 100_000;

  @Option(
      names = "--runs",
      description = "The runs on each server. The first and the median are reported.")
  int runs = 5;

  private interface Job {
    void run(Connection connection) throws SQLException;
  }

  /** Each works on what the earlier ones have left. */
  private Map<String, Job> jobs() {
    Map<String, Job> jobs = new LinkedHashMap<>();
    jobs.put(
        "loop of inserts, each committed",
        connection -> run(connection, "CALL fill(" + rows + ")"));
    jobs.put(
        "loop of inserts, in a transaction",
        connection ->
            run(connection, "TRUNCATE item", "BEGIN", "CALL fill(" + rows + ")", "COMMIT"));
    jobs.put("loop over a cursor", connection -> run(connection, "CALL add_up()"));
    jobs.put(
        "function on each row",
        connection -> run(connection, "SET @answer = (SELECT SUM(discounted(price)) FROM item)"));
    jobs.put(
        "INSERT ... SELECT through triggers",
        connection -> run(connection, "INSERT INTO sale SELECT * FROM item"));
    jobs.put(
        "UPDATE through a trigger",
        connection -> run(connection, "UPDATE sale SET price = price + id % 2"));
    jobs.put(
        "single inserts through triggers",
        connection -> repeat(connection, "INSERT INTO sale VALUES (-?, 'single', 2.5)"));
    jobs.put("single calls", connection -> repeat(connection, "CALL reprice(?)"));
    return jobs;
  }

  @Override
  public Integer call() throws IOException, SQLException {
    Map<String, Job> jobs = jobs();
    double[][][] times = new double[jobs.size()][2][runs];
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES);
        Connection ours = quarry.connect();
        Connection theirs = mariaDb.connect()) {
      List<Connection> both = List.of(ours, theirs);
      for (Connection connection : both) {
        run(connection, SCHEMA);
      }
      for (int run = 0; run < runs; run++) {
        for (Connection connection : both) {
          run(connection, "TRUNCATE item", "TRUNCATE sale", "TRUNCATE audit");
        }
        int position = 0;
        for (Map.Entry<String, Job> job : jobs.entrySet()) {
          for (int side = 0; side < 2; side++) {
            long start = System.nanoTime();
            job.getValue().run(both.get(side));
            times[position][side][run] = (System.nanoTime() - start) / 1e6;
          }
          if (!outcome(ours).equals(outcome(theirs))) {
            System.err.println("The outcomes differ after: " + job.getKey());
            return ExitCode.SOFTWARE;
          }
          position++;
        }
      }
    }
    print(List.copyOf(jobs.keySet()), times);
    return ExitCode.OK;
  }

  private static void print(List<String> jobs, double[][][] times) {
    Report report =
        new Report(
            "job",
            "Quarry first ms",
            "MariaDB first ms",
            "Quarry median ms",
            "MariaDB median ms",
            "median ratio");
    for (int job = 0; job < times.length; job++) {
      double ours = Quantiles.median().compute(times[job][0]);
      double theirs = Quantiles.median().compute(times[job][1]);
      report.add(jobs.get(job), times[job][0][0], times[job][1][0], ours, theirs, ours / theirs);
    }
    report.print();
  }

  private static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  private void repeat(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 1; i <= rows / 10; i++) {
        statement.setInt(1, i);
        statement.execute();
      }
    }
  }

  private static String outcome(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(OUTCOME)) {
      row.next();
      return row.getString(1);
    }
  }
}
