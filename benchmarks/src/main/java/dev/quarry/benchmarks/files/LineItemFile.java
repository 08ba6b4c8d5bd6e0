package dev.quarry.benchmarks.files;

import com.google.common.base.Splitter;
import io.trino.tpch.LineItem;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/** TPC-H's largest table as CSV, with a header, and quotes around the cells that have a comma. */
final class LineItemFile {
  /** As Quarry infers them. */
  static final List<String> COLUMNS =
      List.of(
          "orderkey BIGINT",
          "partkey BIGINT",
          "suppkey BIGINT",
          "linenumber BIGINT",
          "quantity BIGINT",
          "extendedprice DECIMAL(18,2)",
          "discount DECIMAL(18,2)",
          "tax DECIMAL(18,2)",
          "returnflag VARCHAR(255)",
          "linestatus VARCHAR(255)",
          "shipdate DATE",
          "commitdate DATE",
          "receiptdate DATE",
          "shipinstruct VARCHAR(255)",
          "shipmode VARCHAR(255)",
          "comment VARCHAR(255)");

  private static final double MEGABYTES_PER_SCALE = 700;

  private LineItemFile() {}

  /** Writes it unless it is there. */
  static Path generate(Path directory, int megabytes) throws IOException {
    Path file = directory.resolve("lineitem-" + megabytes + ".csv");
    if (Files.exists(file)) {
      return file;
    }
    Path partial = directory.resolve("lineitem.partial");
    try (Writer out = Files.newBufferedWriter(partial)) {
      out.write(
          COLUMNS.stream()
              .map(column -> column.substring(0, column.indexOf(' ')))
              .collect(Collectors.joining(",", "", "\n")));
      Iterator<LineItem> rows =
          TpchTable.LINE_ITEM.createGenerator(megabytes / MEGABYTES_PER_SCALE, 1, 1).iterator();
      for (long bytes = 0; bytes < megabytes * 1_000_000L && rows.hasNext(); ) {
        String line =
            Splitter.on('|')
                .omitEmptyStrings()
                .splitToStream(rows.next().toLine())
                .map(String::strip)
                .map(cell -> cell.contains(",") ? '"' + cell + '"' : cell)
                .collect(Collectors.joining(",", "", "\n"));
        out.write(line);
        bytes += line.length();
      }
    }
    return Files.move(partial, file);
  }
}
