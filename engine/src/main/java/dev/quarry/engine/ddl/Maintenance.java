package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.table.PartitionClauses;
import dev.quarry.engine.ddl.table.TableAlteration;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;

/**
 * Runs ANALYZE, CHECK and OPTIMIZE TABLE, which report on each table in rows and not by an error.
 */
public final class Maintenance {
  /** The labels of the result's columns. */
  public static final List<String> COLUMNS = List.of("Table", "Op", "Msg_type", "Msg_text");

  private final DdlContext context;

  public Maintenance(DdlContext context) {
    this.context = context;
  }

  public List<List<String>> run(Ddl.Maintain statement) {
    List<List<String>> rows = new ArrayList<>();
    String operation = statement.operation().name().toLowerCase(Locale.ROOT);
    for (TableName name : statement.names()) {
      String label = context.label(name);
      BiConsumer<String, String> report =
          (type, text) -> rows.add(List.of(label, operation, type, text));
      if (statement.partitions() == null || hasPartitions(name, statement.partitions(), report)) {
        run(statement, name, report);
      }
    }
    return rows;
  }

  /** The names are only checked: the whole table is worked on. */
  private boolean hasPartitions(
      TableName name, List<String> partitions, BiConsumer<String, String> report) {
    try {
      Partitioning partitioning = context.table(context.catalog().schema(), name).partitioning();
      if (partitioning == null) {
        throw new SqlException(ErrorCode.TABLE_NOT_PARTITIONED);
      }
      PartitionClauses.listed(partitioning, partitions, context.label(name));
      return true;
    } catch (SqlException failure) {
      reportFailure(failure, report);
      return false;
    }
  }

  private static void reportFailure(SqlException failure, BiConsumer<String, String> report) {
    report.accept("Error", String.valueOf(failure.getMessage()));
    report.accept("status", "Operation failed");
  }

  private void run(Ddl.Maintain statement, TableName name, BiConsumer<String, String> report) {
    Ddl.Operation operation = statement.operation();
    if (operation == Ddl.Operation.OPTIMIZE
        && context.find(context.catalog().schema(), name) instanceof Table) {
      // The tables before this one are let go, since a claim must hold nothing while it waits.
      context.catalog().locks().releaseTables();
      new TableAlteration(new Ddl.AlterTable(name, List.of(new Alteration.Force())), context).run();
    }
    Relation relation;
    do {
      relation = context.find(context.catalog().schema(), name);
    } while (relation instanceof Table table && !context.catalog().use(table, false));
    if (relation instanceof Table table) {
      run(statement, table, report);
    } else if (relation != null && operation == Ddl.Operation.CHECK) {
      report.accept("status", "OK");
    } else {
      SqlException failure =
          relation == null
              ? context.noSuchTable(name)
              : DdlContext.wrongObject(relation, "BASE TABLE");
      reportFailure(failure, report);
    }
  }

  private void run(Ddl.Maintain statement, Table table, BiConsumer<String, String> report) {
    Ddl.Operation operation = statement.operation();
    List<String> damage = List.of();
    if (operation == Ddl.Operation.CHECK) {
      damage = context.session().findDamage(table);
    } else {
      context.catalog().analyze(table);
    }
    if (operation == Ddl.Operation.OPTIMIZE) {
      report.accept(
          "note",
          statement.partitions() == null
              ? "Table does not support optimize, doing recreate + analyze instead"
              : "Table does not support optimize on partitions. All partitions will be rebuilt and analyzed.");
    }
    damage.forEach(text -> report.accept("Warning", text));
    report.accept(damage.isEmpty() ? "status" : "error", damage.isEmpty() ? "OK" : "Corrupt");
  }
}
