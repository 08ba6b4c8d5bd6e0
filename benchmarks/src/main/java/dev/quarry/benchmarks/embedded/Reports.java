package dev.quarry.benchmarks.embedded;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.reports.ReportQuery;
import dev.quarry.benchmarks.reports.TableFiles;
import dev.quarry.benchmarks.tpch.TpchData;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** TPC-H's queries. The peers, which join by nested loops, also get indexes on the foreign keys. */
final class Reports {
  private static final List<String> PEER_INDEXES =
      List.of(
          "lineitem (l_partkey, l_suppkey)",
          "lineitem (l_suppkey)",
          "orders (o_custkey)",
          "partsupp (ps_suppkey)",
          "customer (c_nationkey)",
          "supplier (s_nationkey)");

  /** A query is repeated until it has had this much time, and its best run counts. */
  private static final long NANOS_PER_QUERY = 400_000_000;

  private final TableFiles data;
  private final int limitSeconds;
  private final Map<String, Integer> rowCounts = new HashMap<>();

  Reports(TableFiles data, int limitSeconds) {
    this.data = data;
    this.limitSeconds = limitSeconds;
  }

  void measure(List<Library> all, Path files) throws IOException, SQLException {
    List<Library> libraries =
        all.stream().filter(library -> library != Library.QUARRY_UNSYNCED).toList();
    List<double[]> times =
        Stream.generate(() -> new double[libraries.size()]).limit(TpchData.QUERIES).toList();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try {
      for (int i = 0; i < libraries.size(); i++) {
        Library library = libraries.get(i);
        try (Connection connection = library.connect(files)) {
          load(library, connection);
          for (int number = 1; number <= TpchData.QUERIES; number++) {
            times.get(number - 1)[i] =
                best(library, connection, TpchData.queries().get(number - 1), timer);
          }
        }
      }
    } finally {
      timer.shutdownNow();
    }
    Report report =
        new Report(
            Stream.concat(Stream.of("query, ms"), libraries.stream().map(Library::name))
                .toArray(String[]::new));
    IntStream.range(0, times.size()).forEach(i -> report.add("Q" + (i + 1), times.get(i)));
    report.add("geometric mean", Report.geometricMeans(times));
    report.add(
        "total",
        IntStream.range(0, libraries.size())
            .mapToDouble(i -> times.stream().mapToDouble(row -> row[i]).sum())
            .toArray());
    report.print();
  }

  private void load(Library library, Connection connection) throws IOException, SQLException {
    // H2 pads CHAR values, and then finds none of them in a list.
    data.createTables(connection, definition -> definition.replace(" CHAR(", " VARCHAR("));
    connection.setAutoCommit(false);
    for (TpchTable<?> table : TpchTable.getTables()) {
      String markers = String.join(",", Collections.nCopies(table.getColumns().size(), "?"));
      try (PreparedStatement insert =
          connection.prepareStatement(
              "INSERT INTO " + table.getTableName() + " VALUES (" + markers + ")")) {
        for (List<String> lines :
            Lists.partition(Files.readAllLines(data.file(table.getTableName())), 10_000)) {
          for (String line : lines) {
            int index = 0;
            for (String field : Splitter.on('|').split(line)) {
              insert.setString(++index, field);
            }
            insert.addBatch();
          }
          insert.executeBatch();
          connection.commit();
        }
      }
    }
    connection.setAutoCommit(true);
    if (library != Library.QUARRY) {
      for (int i = 0; i < PEER_INDEXES.size(); i++) {
        Library.run(connection, "CREATE INDEX i" + i + " ON " + PEER_INDEXES.get(i));
      }
      Library.run(connection, "ANALYZE");
    }
  }

  private double best(
      Library library, Connection connection, ReportQuery query, ScheduledExecutorService timer)
      throws SQLException {
    for (String sql : query.setUp()) {
      Library.run(connection, library == Library.SQLITE ? forSqlite(sql) : sql);
    }
    String sql =
        library == Library.SQLITE
            ? forSqlite(query.sql())
            : query.sql().replaceAll("\\bvalue\\b", "worth"); // H2 reserves the word
    long best = Long.MAX_VALUE;
    long spent = 0;
    for (int run = 0; run < 2 || spent < NANOS_PER_QUERY; run++) {
      long start = System.nanoTime();
      // Given the same text again, H2 would return its last result.
      try (Statement statement = connection.createStatement()) {
        Future<?> alarm =
            timer.schedule(
                () -> {
                  statement.cancel();
                  return null;
                },
                limitSeconds,
                TimeUnit.SECONDS);
        try {
          checkRowCount(library, query, statement.executeQuery(sql + " -- " + run));
        } catch (SQLException e) {
          if (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(limitSeconds)) {
            throw e;
          }
          return limitSeconds * 1e3;
        } finally {
          alarm.cancel(false);
        }
      }
      long nanos = System.nanoTime() - start;
      spent += nanos;
      best = Math.min(best, nanos);
    }
    return best / 1e6;
  }

  /** SQLite computes in doubles, so values are checked only by the benchmark beside DuckDB. */
  private void checkRowCount(Library library, ReportQuery query, ResultSet rows)
      throws SQLException {
    int count = 0;
    while (rows.next()) {
      count++;
    }
    Integer earlier = rowCounts.put(query.name(), count);
    if (earlier != null && earlier != count) {
      throw new IllegalStateException(
          library + " gives " + count + " rows for " + query.name() + ", not " + earlier);
    }
  }

  private static String forSqlite(String sql) {
    return sql.replaceAll(
            "(?i)DATE ('[0-9-]+') ([+-]) INTERVAL '(\\d+)' (\\w+)", "date($1, '$2$3 $4')")
        .replaceAll("DATE ('[0-9-]+')", "$1")
        .replaceAll("extract\\(YEAR FROM (\\w+)\\)", "substr($1, 1, 4)")
        .replace("count(o_orderkey)", "count(o_orderkey) AS c_count")
        .replace("(c_custkey, c_count)", "")
        .replace("OR REPLACE ", "");
  }
}
