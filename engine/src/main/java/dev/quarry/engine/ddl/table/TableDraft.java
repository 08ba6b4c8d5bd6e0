package dev.quarry.engine.ddl.table;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.StorageOption;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's definition while a statement is putting it together. Its parts refer to columns by
 * name.
 */
final class TableDraft {
  private static final int MAX_COLUMNS = 1017;
  private static final int MAX_ROW_BYTES = 65_535;

  /** A row has a slot for each id, and counts them in two bytes. */
  private static final int MAX_COLUMN_ID = 65_000;

  /** Stands for the storage id of an index until the definition is complete. */
  static final int NO_STORAGE = 0;

  final boolean temporary;
  final List<Column> columns = new ArrayList<>();
  final List<Ddl.IndexDefinition> indexes = new ArrayList<>();
  final List<ForeignKey> foreignKeys = new ArrayList<>();
  final List<Check> checks = new ArrayList<>();
  final Map<StorageOption, String> storageOptions = new EnumMap<>(StorageOption.class);

  /** The ids of the columns that the statement declares NULL. */
  final Set<Integer> declaredNullable = new HashSet<>();

  String database;
  String name;
  Collation collation;
  String comment = "";
  @Nullable Partitioning partitioning;
  Instant created = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private int lastColumnId;

  TableDraft(String database, String name, Collation collation, boolean temporary) {
    this.database = database;
    this.name = name;
    this.collation = collation;
    this.temporary = temporary;
  }

  /** Takes over all of a table's definition but its name. */
  TableDraft startFrom(Table table) {
    columns.addAll(table.columns());
    table.namedIndexes().forEach(index -> indexes.add(IndexDefinitions.toDefinition(index)));
    foreignKeys.addAll(table.foreignKeys());
    checks.addAll(table.checks());
    collation = table.collation();
    comment = table.comment();
    storageOptions.putAll(table.storageOptions());
    created = table.created();
    partitioning = table.partitioning();
    lastColumnId = Math.max(table.lastDroppedId(), highestId());
    return this;
  }

  private int highestId() {
    return columns.stream().mapToInt(Column::id).max().orElse(0);
  }

  int newColumnId() {
    if (lastColumnId == MAX_COLUMN_ID) {
      throw new SqlException(ErrorCode.TOO_MANY_COLUMNS);
    }
    return ++lastColumnId;
  }

  /** Where the column of that name stands, or -1. */
  int position(String columnName) {
    return Iterables.indexOf(columns, column -> column.name().equalsIgnoreCase(columnName));
  }

  /** Renames the table, and the constraints whose names were made of its own. */
  void rename(String newDatabase, String newName) {
    foreignKeys.replaceAll(key -> key.withName(renamed(key.name(), "_ibfk_", newName)));
    foreignKeys.replaceAll(
        key -> isOwn(key) ? key.withParent(newDatabase, newName, key.parentColumns()) : key);
    checks.replaceAll(
        check -> new Check(renamed(check.name(), "_chk_", newName), check.sql(), check.enforced()));
    database = newDatabase;
    name = newName;
  }

  /** Whether the key points to this same table. */
  boolean isOwn(ForeignKey key) {
    return key.parent().equals(new SchemaName(database, name));
  }

  private String renamed(String constraint, String infix, String newName) {
    return constraint.startsWith(name + infix)
        ? newName + constraint.substring(name.length())
        : constraint;
  }

  /** The name that MySQL gives to the next constraint that has none. */
  String nextName(String infix, Stream<String> taken) {
    String prefix = name + infix;
    long last =
        taken
            .filter(each -> each.startsWith(prefix))
            .map(each -> Longs.tryParse(each.substring(prefix.length())))
            .filter(Objects::nonNull)
            .mapToLong(Long::longValue)
            .max()
            .orElse(0);
    return prefix + (last + 1);
  }

  /** Checks the whole, and gives it as a table that has no storage yet. */
  Table finish(DdlContext context) {
    PlanningContext planning = context.planning();
    Set<String> indexed = new HashSet<>();
    indexes.forEach(index -> indexed.addAll(IndexDefinitions.columnNames(index)));
    columns.removeIf(column -> column.isHidden() && !indexed.contains(column.name()));
    columns.sort(Comparator.comparing(Column::isHidden));
    if (columns.size() > MAX_COLUMNS) {
      throw new SqlException(ErrorCode.TOO_MANY_COLUMNS);
    }
    Names.checkColumns(Lists.map(columns, Column::name));
    if (!Lists.anyMatch(columns, Column::isVisible)) {
      throw new SqlException(ErrorCode.NO_VISIBLE_COLUMN);
    }
    if (temporary && Lists.anyMatch(indexes, FullTextIndexes::isFullText)) {
      throw new SqlException(ErrorCode.FULL_TEXT_ON_TEMPORARY_TABLE);
    }
    forbidNullsInPrimaryKey();
    foreignKeys.sort(Comparator.comparing(ForeignKey::name, String.CASE_INSENSITIVE_ORDER));
    if (!temporary) {
      checks.sort(Comparator.comparing(Check::name, String.CASE_INSENSITIVE_ORDER));
    }

    Table withoutKeys = toTable(List.of(Index.onRowId(NO_STORAGE, 0)), null);
    ExpressionRules.check(withoutKeys, planning);
    checkRowSize();
    columns.replaceAll(
        column ->
            column.isHidden() ? ExpressionRules.typed(column, withoutKeys, planning) : column);
    Table whole =
        toTable(new IndexDefinitions(columns, context.evaluation()).define(indexes), null);
    return partitioning == null
        ? whole
        : toTable(whole.indexes(), PartitionRules.define(partitioning, whole, context));
  }

  private Table toTable(List<Index> defined, @Nullable Partitioning divided) {
    Table.Extras extras =
        new Table.Extras(
            foreignKeys,
            checks,
            lastColumnId > highestId() ? lastColumnId : 0,
            temporary,
            storageOptions,
            created,
            divided);
    return new Table(database, name, columns, defined, collation, comment, extras);
  }

  private void forbidNullsInPrimaryKey() {
    for (Ddl.IndexDefinition index : indexes) {
      for (String part :
          index.kind() == Ddl.IndexKind.PRIMARY
              ? IndexDefinitions.columnNames(index)
              : List.<String>of()) {
        int position = position(part);
        if (position >= 0) {
          Column column = columns.get(position);
          if (declaredNullable.contains(column.id())) {
            throw new SqlException(ErrorCode.NULL_IN_PRIMARY_KEY);
          }
          columns.set(position, column.withType(column.type(), false));
        }
      }
    }
  }

  private void checkRowSize() {
    long bytes = (columns.stream().filter(Column::nullable).count() + Byte.SIZE - 1) / Byte.SIZE;
    for (Column column : columns) {
      bytes += column.isHidden() ? 0 : MySqlSizes.inRow(column.type());
    }
    if (bytes > MAX_ROW_BYTES) {
      throw new SqlException(ErrorCode.ROW_TOO_LARGE, MAX_ROW_BYTES);
    }
  }
}
