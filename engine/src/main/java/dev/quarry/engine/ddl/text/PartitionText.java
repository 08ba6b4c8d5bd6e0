package dev.quarry.engine.ddl.text;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.Lists;
import dev.quarry.types.ValueText;
import java.util.stream.Collectors;

/** Prints PARTITION BY as SHOW CREATE TABLE does. */
final class PartitionText {
  private PartitionText() {}

  /** The clause on lines of its own, or nothing if the table has no partitions. */
  static String of(Table table, boolean withOptions) {
    Partitioning partitioning = table.partitioning();
    if (partitioning == null) {
      return "";
    }
    Partitioning.Scheme scheme = partitioning.scheme();
    Partitioning.Method method = scheme.method();
    String sql = scheme.expressionSql();
    String columns =
        sql != null
            ? StoredExpression.respelled(sql, name -> requireNonNull(table.column(name)).name())
            : String.join(",", Lists.map(scheme.listedColumns(), DefinitionText::bareName));
    return (method.comparesColumns() || columns.contains("to_seconds(")
            ? "\n/*!50500"
            : "\n/*!50100")
        + " PARTITION BY "
        + (method.comparesColumns() ? method.sql().replace(" ", "  ") : method.sql() + " ")
        + (scheme.oldHash() ? "*/ /*!50611 ALGORITHM = 1 */ /*!50100 (" : "(")
        + columns
        + ")"
        + switch (partitioning.listing()) {
          case NOT_AT_ALL -> "";
          case BY_COUNT -> "\nPARTITIONS " + partitioning.partitions().size();
          case BY_NAME ->
              partitioning.partitions().stream()
                  .map(
                      each ->
                          "PARTITION "
                              + DefinitionText.bareName(each.name())
                              + values(each, method)
                              + (withOptions ? options(each) : ""))
                  .collect(Collectors.joining(",\n ", "\n(", ")"));
        }
        + " */";
  }

  private static String values(Partition partition, Partitioning.Method method) {
    String values = partition.description(method.isList());
    if (method == Partitioning.Method.RANGE && values.equals(Partition.MAXVALUE)) {
      return " VALUES LESS THAN MAXVALUE";
    }
    return method.isHashed()
        ? ""
        : (method.isRange() ? " VALUES LESS THAN (" : " VALUES IN (") + values + ")";
  }

  private static String options(Partition partition) {
    String quoted = ValueText.quoted(partition.comment());
    // Here alone MySQL puts a backslash before a quote, rather than doubling it.
    String comment = quoted.substring(1, quoted.length() - 1).replace("''", "\\'");
    return partition.hints()
        + (comment.isEmpty() ? "" : " COMMENT = '" + comment + "'")
        + " ENGINE = InnoDB";
  }
}
