package dev.quarry.catalog.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.quarry.types.Lists;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a table's definition. Every change makes a new object, so identity compares. */
public final class Table implements Relation {
  private static final int NO_STORAGE = -1;

  private final String database;
  private final String name;
  private final List<Column> columns;
  private final List<Column> storedColumns;
  private final List<Index> indexes;
  private final List<Index> ordinaryIndexes;
  private final Collation collation;
  private final String comment;
  private final Extras extras;
  private final @Nullable PartitionBounds partitionBounds;
  private final Map<String, Column> columnsByName = new HashMap<>();

  /**
   * What not every table has.
   *
   * @param lastDroppedId no new column may take an id up to this one, since old rows may hold
   *     values under it
   */
  public record Extras(
      List<ForeignKey> foreignKeys,
      List<Check> checks,
      int lastDroppedId,
      boolean temporary,
      Map<StorageOption, String> storageOptions,
      Instant created,
      @Nullable Partitioning partitioning) {
    static final Extras NONE =
        new Extras(List.of(), List.of(), 0, false, Map.of(), Instant.EPOCH, null);

    public Extras {
      foreignKeys = List.copyOf(foreignKeys);
      checks = List.copyOf(checks);
      storageOptions = Maps.immutableEnumMap(storageOptions);
    }
  }

  public Table(
      String database,
      String name,
      List<Column> columns,
      List<Index> indexes,
      Collation collation,
      String comment) {
    this(database, name, columns, indexes, collation, comment, Extras.NONE);
  }

  /**
   * @param indexes the clustered key, then the secondary indexes
   */
  public Table(
      String database,
      String name,
      List<Column> columns,
      List<Index> indexes,
      Collation collation,
      String comment,
      Extras extras) {

    this.extras = extras;
    partitionBounds = extras.partitioning == null ? null : new PartitionBounds(extras.partitioning);
    this.database = database;
    this.name = name;
    this.columns = List.copyOf(columns);
    this.indexes = List.copyOf(indexes);
    ordinaryIndexes = Lists.filter(indexes, Index::isOrdinary);
    this.collation = collation;
    this.comment = comment;
    List<Column> stored = new ArrayList<>(columns);
    if (extras.partitioning != null) {
      stored.add(extras.partitioning.idColumn());
    }
    if (indexes.get(0).kind() == Index.Kind.ROW_ID) {
      stored.add(Column.ROW_ID);
    }
    storedColumns = stored.size() == columns.size() ? this.columns : List.copyOf(stored);
    for (Column column : columns) {
      columnsByName.put(column.name().toLowerCase(Locale.ROOT), column);
    }
  }

  /**
   * A table whose rows the engine computes.
   *
   * @param keys the columns by whose values the engine finds rows directly
   */
  public static Table system(
      String database, String name, List<Column> columns, List<String> keys) {
    List<Index> indexes = new ArrayList<>(List.of(Index.onRowId(NO_STORAGE, 0)));
    for (Column column : columns) {
      if (keys.contains(column.name())) {
        indexes.add(
            new Index(
                NO_STORAGE,
                column.name(),
                Index.Kind.PLAIN,
                List.of(new IndexPart(column, false)),
                "",
                0));
      }
    }
    return new Table(database, name, columns, indexes, Collation.UTF8MB3_GENERAL_CI, "");
  }

  public boolean isSystem() {
    return clusteredKey().storageId() == NO_STORAGE;
  }

  @Override
  public String database() {
    return database;
  }

  @Override
  public String name() {
    return name;
  }

  /** The columns that SQL sees, in their declared order. */
  public List<Column> columns() {
    return columns;
  }

  /**
   * The columns, followed by the partition's id and the row id if the table has those: all that
   * identifies and fills a row.
   */
  public List<Column> storedColumns() {
    return storedColumns;
  }

  /** Finds a column, ignoring case. */
  public @Nullable Column column(String columnName) {
    return columnsByName.get(columnName.toLowerCase(Locale.ROOT));
  }

  /** Where a column stands in {@link #storedColumns}. */
  public int position(Column column) {
    for (int i = 0; i < storedColumns.size(); i++) {
      if (storedColumns.get(i).id() == column.id()) {
        return i;
      }
    }
    throw new IllegalArgumentException(column.name() + " is not a column of " + name);
  }

  public @Nullable Column autoIncrementColumn() {
    return columns.stream().filter(Column::autoIncrement).findAny().orElse(null);
  }

  /** The clustered key, then the secondary indexes. */
  public List<Index> indexes() {
    return indexes;
  }

  /**
   * The clustered key, then the secondary indexes that are {@linkplain Index#isOrdinary ordinary}.
   */
  public List<Index> ordinaryIndexes() {
    return ordinaryIndexes;
  }

  /** The key that orders the rows: the primary key, or else the hidden row id. */
  public Index clusteredKey() {
    return indexes.get(0);
  }

  public boolean hasRowId() {
    return clusteredKey().kind() == Index.Kind.ROW_ID;
  }

  public List<Index> secondaryIndexes() {
    return indexes.subList(1, indexes.size());
  }

  /** Finds an index, ignoring case. */
  public @Nullable Index index(String indexName) {
    return indexes.stream()
        .filter(index -> index.kind() != Index.Kind.ROW_ID)
        .filter(index -> index.name().equalsIgnoreCase(indexName))
        .findAny()
        .orElse(null);
  }

  /** Whether the entries of an index hold a column's values, so that no row need be read. */
  public boolean covers(Index index, Column column) {
    return index.isClustered() || index.holds(column) || clusteredKey().holds(column);
  }

  /** The default for text columns. */
  public Collation collation() {
    return collation;
  }

  public String comment() {
    return comment;
  }

  public Table withIndexes(List<Index> newIndexes) {
    return new Table(database, name, columns, newIndexes, collation, comment, extras);
  }

  public Table withForeignKeys(List<ForeignKey> keys) {
    return new Table(
        database,
        name,
        columns,
        indexes,
        collation,
        comment,
        new Extras(
            keys,
            checks(),
            lastDroppedId(),
            isTemporary(),
            storageOptions(),
            created(),
            partitioning()));
  }

  /** The foreign keys that it is the child of, in the order of their names. */
  public List<ForeignKey> foreignKeys() {
    return extras.foreignKeys;
  }

  /** In the order of their names, or a temporary table's as they were written. */
  public List<Check> checks() {
    return extras.checks;
  }

  public Map<StorageOption, String> storageOptions() {
    return extras.storageOptions;
  }

  public Instant created() {
    return extras.created;
  }

  public @Nullable Partitioning partitioning() {
    return extras.partitioning;
  }

  /** For a table that has partitions. */
  public PartitionBounds partitionBounds() {
    return requireNonNull(partitionBounds);
  }

  /**
   * The parts that an index's keys are made of: its own, after the partition's id if there is one.
   */
  public List<IndexPart> keyParts(Index index) {
    return extras.partitioning == null
        ? index.parts()
        : Stream.concat(
                Stream.of(new IndexPart(extras.partitioning.idColumn(), false)),
                index.parts().stream())
            .toList();
  }

  public int lastDroppedId() {
    return extras.lastDroppedId;
  }

  /** Whether it belongs to one session. */
  public boolean isTemporary() {
    return extras.temporary;
  }

  /** The columns that a star or an INSERT without a column list stands for. */
  public List<Column> visibleColumns() {
    return Lists.filter(columns, Column::isVisible);
  }

  /** The indexes that SQL can name: all but that on the row id. */
  public List<Index> namedIndexes() {
    return hasRowId() ? secondaryIndexes() : indexes;
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
