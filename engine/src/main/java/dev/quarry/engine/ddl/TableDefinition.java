package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;

/** Turns CREATE TABLE into a table. */
final class TableDefinition {
  private static final int MAX_COLUMNS = 1017;
  private static final int MAX_ROW_BYTES = 65_535;

  private TableDefinition() {}

  static Table define(
      Ddl.CreateTable statement,
      Database database,
      IntSupplier storageIds,
      EvaluationContext evaluation) {
    if (statement.columns().size() > MAX_COLUMNS) {
      throw new SqlException(ErrorCode.TOO_MANY_COLUMNS);
    }
    Names.checkColumns(statement.columns().stream().map(Ddl.ColumnDefinition::name).toList());
    Ddl.TableOptions options = statement.options();
    Collation collation =
        CollationNames.resolve(options.characterSet(), options.collation(), database.collation());
    List<Column> columns = new ArrayList<>();
    for (Ddl.ColumnDefinition definition : statement.columns()) {
      boolean inPrimaryKey = isInPrimaryKey(definition.name(), statement.indexes());
      columns.add(column(columns.size() + 1, definition, inPrimaryKey, collation, evaluation));
    }
    checkRowSize(columns);
    IndexDefinitions indexes = new IndexDefinitions(columns, indexOnRowId(statement, storageIds));
    for (Ddl.IndexDefinition definition : statement.indexes()) {
      indexes.add(definition, storageIds.getAsInt());
    }
    List<Index> ordered = indexes.finish();
    // The first storage id is as unique as any, and is kept when the storage is replaced.
    long id = ordered.get(0).storageId();
    return new Table(
        id,
        database.name(),
        statement.name().name(),
        columns,
        ordered,
        collation,
        options.comment());
  }

  private static List<Index> indexOnRowId(Ddl.CreateTable statement, IntSupplier storageIds) {
    return statement.indexes().stream().anyMatch(index -> index.kind() == Ddl.IndexKind.PRIMARY)
        ? List.of()
        : List.of(Index.onRowId(storageIds.getAsInt(), 0));
  }

  private static boolean isInPrimaryKey(String column, List<Ddl.IndexDefinition> indexes) {
    return indexes.stream()
        .filter(index -> index.kind() == Ddl.IndexKind.PRIMARY)
        .flatMap(index -> index.parts().stream())
        .anyMatch(part -> part.column().equalsIgnoreCase(column));
  }

  private static Column column(
      int id,
      Ddl.ColumnDefinition definition,
      boolean inPrimaryKey,
      Collation inherited,
      EvaluationContext evaluation) {
    String name = definition.name();
    SqlType type = ColumnTypes.resolve(name, definition.type(), inherited);
    if (definition.autoIncrement()
        && (!type.kind().isInteger()
            || type.kind() == TypeKind.BIT
            || type.kind() == TypeKind.YEAR)) {
      throw new SqlException(ErrorCode.WRONG_FIELD_SPECIFIER, name);
    }
    boolean nullable =
        Objects.requireNonNullElse(
            definition.nullable(), !inPrimaryKey && !definition.autoIncrement());
    if (nullable && inPrimaryKey) {
      throw new SqlException(ErrorCode.NULL_IN_PRIMARY_KEY);
    }
    String defaultSql = Defaults.canonicalSql(definition, type, nullable, evaluation);
    return new Column(
        id, name, type, nullable, defaultSql, definition.autoIncrement(), definition.comment());
  }

  private static void checkRowSize(List<Column> columns) {
    long bytes = (columns.stream().filter(Column::nullable).count() + Byte.SIZE - 1) / Byte.SIZE;
    for (Column column : columns) {
      bytes += MySqlSizes.inRow(column.type());
    }
    if (bytes > MAX_ROW_BYTES) {
      throw new SqlException(ErrorCode.ROW_TOO_LARGE, MAX_ROW_BYTES);
    }
  }
}
