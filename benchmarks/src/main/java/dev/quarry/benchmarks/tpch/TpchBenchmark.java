package dev.quarry.benchmarks.tpch;

import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.reports.Comparison;
import dev.quarry.benchmarks.reports.ReportBenchmark;
import dev.quarry.benchmarks.reports.ReportQuery;
import dev.quarry.benchmarks.reports.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** TPC-H's 22 queries. Scale 1 has 6 million line items. */
@Command(
    name = "tpch",
    description =
        "TPC-H beside DuckDB and under a writer, and its load beside MariaDB. Fails if an answer differs.")
public final class TpchBenchmark extends ReportBenchmark {
  private static final int KEYS = 200;

  @Option(
      names = "--writes",
      paramLabel = "ROWS",
      description = "The rows a second to update during further runs, or 0 for no such runs.")
  int writes = 1000;

  @Option(names = "--skip-mariadb", description = "Do not measure MariaDB's load.")
  boolean skipMariaDb;

  @Override
  protected TableFiles generate(Path workDirectory) throws IOException {
    return TpchData.generate(workDirectory, scale);
  }

  @Override
  protected List<ReportQuery> queries() throws IOException {
    return TpchData.queries();
  }

  @Override
  protected List<String> changesBefore(int run) {
    Random random = new Random(run);
    // Only a quarter of the order keys are in use.
    String changedOrders = someKeys(random, 4 * KEYS, 6_000_000 * scale);
    String deletedOrders = someKeys(random, 2 * KEYS, 6_000_000 * scale);
    return List.of(
        "UPDATE lineitem SET l_quantity = l_quantity + 1, l_discount = 0.06, l_shipmode = 'MAIL' WHERE l_orderkey IN "
            + changedOrders,
        "UPDATE orders SET o_orderpriority = '1-URGENT' WHERE o_orderkey IN " + changedOrders,
        "DELETE FROM lineitem WHERE l_orderkey IN " + deletedOrders,
        "DELETE FROM orders WHERE o_orderkey IN " + deletedOrders,
        "UPDATE customer SET c_acctbal = c_acctbal + 100 WHERE c_custkey IN "
            + someKeys(random, KEYS, 150_000 * scale),
        "UPDATE partsupp SET ps_availqty = ps_availqty + 7 WHERE ps_partkey IN "
            + someKeys(random, KEYS, 200_000 * scale));
  }

  @Override
  protected void measureMore(
      Comparison comparison, List<ReportQuery> queries, TableFiles files, Path workDirectory)
      throws IOException, SQLException {
    if (writes > 0 && runs > 0) {
      measureUnderWriter(comparison, queries);
    }
    comparison.measureAfterRestart(queries);
    if (!skipMariaDb) {
      System.err.println("Loading MariaDB");
      try (DatabaseServer server =
              DatabaseServer.mariaDb(workDirectory, TpchData.bufferPoolMegabytes(scale));
          Connection connection = server.connect()) {
        comparison.addLoad("MariaDB", files.loadIntoServer(connection));
      }
    }
  }

  private void measureUnderWriter(Comparison comparison, List<ReportQuery> queries)
      throws SQLException {
    double[] atRest = comparison.timeQuarry(queries, runs);
    SteadyWriter writer = new SteadyWriter(comparison.server(), scale, writes);
    writer.start();
    double[] busy;
    try {
      busy = comparison.timeQuarry(queries, 2 * runs);
    } finally {
      System.out.printf("%nThe writer updated %.0f rows a second.%n", writer.stop());
    }
    Report report = new Report("query", "at rest ms", "under the writer ms", "ratio");
    List<double[]> figures = new ArrayList<>();
    for (int i = 0; i < busy.length; i++) {
      figures.add(new double[] {atRest[i], busy[i], busy[i] / atRest[i]});
      report.add(queries.get(i).name(), figures.get(i));
    }
    report.add("geometric mean", Report.geometricMeans(figures));
    report.print();
    comparison.repeatInDuckDb(writer.statements());
  }
}
