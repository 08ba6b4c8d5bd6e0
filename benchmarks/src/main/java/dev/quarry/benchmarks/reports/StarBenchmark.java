package dev.quarry.benchmarks.reports;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** Reports with many joins, windows and rollups. Only the tables and their rows are TPC-DS's. */
@Command(
    name = "star",
    description = "Reports over TPC-DS's star schema beside DuckDB. Fails if an answer differs.")
public final class StarBenchmark extends ReportBenchmark {
  private static final List<Table> TABLES =
      List.of(
          Table.STORE_SALES,
          Table.STORE_RETURNS,
          Table.CATALOG_SALES,
          Table.WEB_SALES,
          Table.DATE_DIM,
          Table.TIME_DIM,
          Table.ITEM,
          Table.CUSTOMER,
          Table.CUSTOMER_ADDRESS,
          Table.CUSTOMER_DEMOGRAPHICS,
          Table.HOUSEHOLD_DEMOGRAPHICS,
          Table.STORE,
          Table.PROMOTION,
          Table.WAREHOUSE,
          Table.SHIP_MODE);

  /** Every other table's key is its first column. */
  private static final Map<Table, String> FACT_KEYS =
      Map.of(
          Table.STORE_SALES,
          "ss_item_sk, ss_ticket_number",
          Table.STORE_RETURNS,
          "sr_item_sk, sr_ticket_number",
          Table.CATALOG_SALES,
          "cs_item_sk, cs_order_number",
          Table.WEB_SALES,
          "ws_item_sk, ws_order_number");

  @Override
  protected TableFiles generate(Path workDirectory) throws IOException {
    TableFiles files =
        new TableFiles(
            workDirectory.resolve("star-" + scale),
            TABLES.stream().map(Table::getName).toList(),
            TABLES.stream().map(StarBenchmark::definition).toList());
    for (Table table : TABLES) {
      files.generate(table.getName(), out -> write(table, out));
    }
    return files;
  }

  private void write(Table table, Writer out) throws IOException {
    for (List<List<String>> rows :
        Results.constructResults(
            table, Session.getDefaultSession().withScale(scale).withTable(table))) {
      out.append(
              rows.get(0).stream()
                  .map(value -> Objects.requireNonNullElse(value, "\\N"))
                  .collect(Collectors.joining("|")))
          .append('\n');
    }
  }

  private static String definition(Table table) {
    String key = FACT_KEYS.getOrDefault(table, table.getColumns()[0].getName());
    return Arrays.stream(table.getColumns())
        .map(column -> column.getName() + " " + sqlType(column.getType()))
        .collect(
            Collectors.joining(
                ", ", "CREATE TABLE " + table.getName() + " (", ", PRIMARY KEY (" + key + "))"));
  }

  private static String sqlType(ColumnType type) {
    return switch (type.getBase()) {
      case INTEGER, IDENTIFIER -> "INT";
      case DATE, TIME -> type.getBase().name();
      case DECIMAL ->
          "DECIMAL("
              + type.getPrecision().orElseThrow()
              + ", "
              + type.getScale().orElseThrow()
              + ")";
      case CHAR, VARCHAR -> "VARCHAR(" + type.getPrecision().orElseThrow() + ")";
    };
  }

  @Override
  protected List<ReportQuery> queries() throws IOException {
    return ReportQuery.load("star.sql");
  }

  @Override
  protected List<String> changesBefore(int run) {
    Random random = new Random(run);
    int items = 18_000;
    return List.of(
        "UPDATE store_sales SET ss_quantity = ss_quantity + 1, ss_net_paid = ss_net_paid + 1 WHERE ss_item_sk IN "
            + someKeys(random, 5, items),
        "DELETE FROM store_sales WHERE ss_item_sk IN " + someKeys(random, 2, items),
        "UPDATE catalog_sales SET cs_net_paid = cs_net_paid + 1 WHERE cs_item_sk IN "
            + someKeys(random, 5, items),
        "DELETE FROM web_sales WHERE ws_item_sk IN " + someKeys(random, 5, items),
        "UPDATE customer SET c_birth_year = c_birth_year + 1 WHERE c_customer_sk IN "
            + someKeys(random, 200, 100_000));
  }
}
