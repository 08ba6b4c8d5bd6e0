package dev.quarry.benchmarks.cluster;

import dev.quarry.benchmarks.harness.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The first SQL node's counters of its store, and the processor time of the cluster's parts. */
record Usage(Map<String, Long> counts) {
  static final String SQL_MICROSECONDS = "sql";
  static final String REGION_MICROSECONDS = "region";
  static final String HDFS_MICROSECONDS = "hdfs";

  private static final String STATUS_PREFIX = "Quarry_store_";
  private static final Map<String, List<String>> PROCESSES =
      Map.of(
          SQL_MICROSECONDS, List.of("sql-1"),
          REGION_MICROSECONDS, List.of("region-1", "region-2"),
          HDFS_MICROSECONDS, List.of("name", "data-1", "data-2", "data-3"));

  static Usage of(DatabaseServer cluster, Connection connection) throws IOException, SQLException {
    Map<String, Long> counts = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet status =
            statement.executeQuery("SHOW GLOBAL STATUS LIKE '" + STATUS_PREFIX + "%'")) {
      while (status.next()) {
        counts.put(status.getString(1).substring(STATUS_PREFIX.length()), status.getLong(2));
      }
    }
    for (Map.Entry<String, List<String>> part : PROCESSES.entrySet()) {
      for (String process : part.getValue()) {
        long pid =
            Long.parseLong(Files.readString(cluster.data().resolve(process + ".pid")).strip());
        long used =
            ProcessHandle.of(pid).orElseThrow().info().totalCpuDuration().orElseThrow().toNanos()
                / 1000;
        counts.merge(part.getKey(), used, Long::sum);
      }
    }
    return new Usage(counts);
  }

  Usage since(Usage earlier) {
    Map<String, Long> growth = new HashMap<>(counts);
    growth.replaceAll((name, count) -> count - earlier.get(name));
    return new Usage(growth);
  }

  /** Takes one of the constants, or the name of a status variable after its prefix. */
  long get(String name) {
    return Objects.requireNonNull(counts.get(name), name);
  }
}
