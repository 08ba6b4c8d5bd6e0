package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.Expression;
import dev.quarry.parser.ast.Expr;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;

/** Checks a partitioning against the rest of its table's definition. */
final class PartitionRules {
  private static final int MAX_COLUMNS = 16;
  private static final int MAX_KEY_BYTES = 3072;

  private PartitionRules() {}

  /**
   * Returns it with its columns found, and its values computed for their types.
   *
   * @param table has no partitioning yet
   */
  static Partitioning define(Partitioning partitioning, Table table, DdlContext context) {
    if (table.isTemporary()) {
      throw new SqlException(ErrorCode.PARTITIONED_TEMPORARY_TABLE);
    } else if (!table.foreignKeys().isEmpty()) {
      throw new SqlException(ErrorCode.FOREIGN_KEY_ON_PARTITIONED);
    } else if (Lists.anyMatch(table.indexes(), Index::isFullText)) {
      throw new SqlException(ErrorCode.TABLE_WITHOUT_FULL_TEXT);
    } else if (Lists.anyMatch(
        table.indexes(), index -> !index.isOrdinary() && index.array() == null)) {
      throw SqlException.notSupported("a spatial index on a table with partitions");
    }
    String sql = partitioning.scheme().expressionSql();
    List<Column> columns =
        sql == null ? listed(partitioning, table) : read(StoredExpression.parse(sql), table);
    List<SqlType> types =
        sql == null ? Lists.map(columns, Column::type) : List.of(typeOf(sql, table, context));
    for (Index index : table.namedIndexes()) {
      if (index.isUnique() && !Lists.allMatch(columns, index.withoutArray()::holds)) {
        throw new SqlException(
            ErrorCode.UNIQUE_KEY_LACKS_PARTITION_COLUMN,
            index.isClustered() ? "PRIMARY KEY" : "UNIQUE INDEX");
      }
    }
    return partitioning
        .withColumns(columns)
        .withPartitions(
            new PartitionValues(partitioning.method(), types, table, context)
                .compute(partitioning.partitions()),
            partitioning.listing());
  }

  private static List<Column> read(StoredExpression function, Table table) {
    List<Column> columns = new ArrayList<>();
    for (String name : function.columns()) {
      Column column = table.column(name);
      if (column == null) {
        throw new SqlException(ErrorCode.BAD_FIELD, name, "partition function");
      }
      columns.add(checkSmall(column));
    }
    PartitionFunctions.checkStable(function, table);
    return columns;
  }

  private static Column checkSmall(Column column) {
    if (column.type().kind().isLargeObject()) {
      throw new SqlException(ErrorCode.BLOB_IN_PARTITION_FUNCTION);
    }
    return column;
  }

  private static SqlType typeOf(String sql, Table table, DdlContext context) {
    Expression function = Definitions.expression(sql, table, context.planning());
    if (!function.type().kind().isInteger()) {
      throw StoredExpression.parse(sql).parts().get(0) instanceof Expr.Name name
          ? new SqlException(ErrorCode.PARTITION_COLUMN_TYPE, name.column())
          : new SqlException(ErrorCode.PARTITION_FUNCTION_TYPE);
    }
    return function.type();
  }

  private static List<Column> listed(Partitioning partitioning, Table table) {
    List<String> names = partitioning.scheme().listedColumns();
    if (names.size() > MAX_COLUMNS) {
      throw new SqlException(ErrorCode.TOO_MANY_PARTITION_COLUMNS);
    }
    List<Column> columns = new ArrayList<>();
    for (String name : names.isEmpty() ? keyColumns(table) : names) {
      Column column = table.column(name);
      if (column == null) {
        throw new SqlException(ErrorCode.PARTITION_COLUMN_MISSING);
      } else if (columns.contains(column)) {
        throw new SqlException(ErrorCode.DUPLICATE_PARTITION_COLUMN, name);
      }
      TypeKind kind = checkSmall(column).type().kind();
      if (partitioning.method().comparesColumns()
          && (kind == TypeKind.TIMESTAMP
              || kind == TypeKind.BIT
              || kind == TypeKind.YEAR
              || !(kind.isInteger() || kind.isTemporal() || kind.isString()))) {
        throw new SqlException(ErrorCode.PARTITION_COLUMN_TYPE, column.name());
      }
      columns.add(column);
    }
    if (columns.stream().mapToLong(column -> MySqlSizes.inKey(column.type())).sum()
        > MAX_KEY_BYTES) {
      throw new SqlException(ErrorCode.PARTITION_COLUMNS_TOO_LONG);
    }
    // KEY hashes its columns in the table's order.
    return partitioning.method().isKey()
        ? Lists.filter(table.columns(), columns::contains)
        : columns;
  }

  /** What KEY () stands for. */
  private static List<String> keyColumns(Table table) {
    for (IndexPart part : table.clusteredKey().parts()) {
      if (part.isPrefix()) {
        throw new SqlException(
            ErrorCode.PREFIX_IN_PARTITION_KEY,
            table + "." + part.column().name(),
            part.column().name() + "(" + part.prefixLength() + ")");
      }
    }
    if (table.hasRowId()) {
      throw new SqlException(ErrorCode.PARTITION_COLUMN_MISSING);
    }
    return Lists.map(table.clusteredKey().columns(), Column::name);
  }
}
