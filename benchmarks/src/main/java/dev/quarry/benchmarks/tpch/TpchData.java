package dev.quarry.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.quarry.benchmarks.reports.ReportQuery;
import dev.quarry.benchmarks.reports.TableFiles;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tables and the queries of TPC-H. */
public final class TpchData {
  public static final int QUERIES = 22;

  /** InnoDB's size for the data at scale 1, with room to spare. */
  private static final int BUFFER_POOL_MEGABYTES_PER_SCALE = 2000;

  private TpchData() {}

  /** Generates the files that are not there yet. */
  public static TableFiles generate(Path workDirectory, double scale) throws IOException {
    String schema = Resources.toString(Resources.getResource(TpchData.class, "schema.sql"), UTF_8);
    TableFiles files =
        new TableFiles(
            workDirectory.resolve("tpch-" + scale),
            TpchTable.getTables().stream().map(TpchTable::getTableName).toList(),
            ReportQuery.statementsOf(schema));
    for (TpchTable<?> table : TpchTable.getTables()) {
      files.generate(
          table.getTableName(),
          out -> {
            for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
              String line = row.toLine();
              out.append(line, 0, line.length() - "|".length()).append('\n');
            }
          });
    }
    return files;
  }

  static long bufferPoolMegabytes(double scale) {
    return Math.max(128, Math.round(scale * BUFFER_POOL_MEGABYTES_PER_SCALE));
  }

  public static List<ReportQuery> queries() throws IOException {
    List<ReportQuery> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      List<String> statements =
          ReportQuery.statementsOf(
              Resources.toString(
                      Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
                  .replaceAll("(?m)^--.*", "")
                  .replaceAll("decimal '([0-9.]+)'", "$1")
                  .replaceAll("date\\(('[0-9-]+')\\)", "DATE $1"));
      int last = statements.size() - 1;
      queries.add(new ReportQuery("Q" + number, statements.subList(0, last), statements.get(last)));
    }
    return queries;
  }
}
