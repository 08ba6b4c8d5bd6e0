package dev.quarry.catalog.schema;

import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows are divided. Each row holds the id of its partition in a hidden column, which
 * is the first part of all its keys.
 *
 * @param idSlot the column id of that hidden column
 * @param columns those that decide a row's partition
 * @param lastId the highest id that a partition has had
 */
public record Partitioning(
    Scheme scheme,
    int idSlot,
    List<Column> columns,
    List<Partition> partitions,
    Listing listing,
    int lastId) {
  /**
   * What PARTITION BY says before it names the partitions.
   *
   * @param oldHash whether KEY has ALGORITHM = 1
   * @param expressionSql null if columns are listed in its place
   * @param listedColumns as they were written. KEY without any takes the clustered key's
   * @param rises whether the expression is of one column, and never falls as that rises
   */
  public record Scheme(
      Method method,
      boolean oldHash,
      @Nullable String expressionSql,
      List<String> listedColumns,
      boolean rises) {}

  /** How a row's values lead to a partition. */
  public enum Method {
    RANGE,
    RANGE_COLUMNS,
    LIST,
    LIST_COLUMNS,
    HASH,
    LINEAR_HASH,
    KEY,
    LINEAR_KEY;

    public boolean isRange() {
      return this == RANGE || this == RANGE_COLUMNS;
    }

    public boolean isList() {
      return this == LIST || this == LIST_COLUMNS;
    }

    /** Whether the partitions have no values, and a row's is counted off by a number. */
    public boolean isHashed() {
      return !isRange() && !isList();
    }

    public boolean isKey() {
      return this == KEY || this == LINEAR_KEY;
    }

    public boolean isLinear() {
      return this == LINEAR_HASH || this == LINEAR_KEY;
    }

    public boolean comparesColumns() {
      return this == RANGE_COLUMNS || this == LIST_COLUMNS;
    }

    public String sql() {
      return name().replace('_', ' ');
    }
  }

  /** How the definition gives the partitions. */
  public enum Listing {
    NOT_AT_ALL,
    BY_COUNT,
    BY_NAME
  }

  public Partitioning {
    columns = List.copyOf(columns);
    partitions = List.copyOf(partitions);
  }

  public Method method() {
    return scheme.method;
  }

  public Column idColumn() {
    return Column.of(idSlot, "_partition", SqlType.INT, false);
  }

  /** An index of the deciding columns. It is not stored, but ranges can be built on it. */
  public Index asIndex() {
    return new Index(
        0, "", Index.Kind.PLAIN, Lists.map(columns, column -> new IndexPart(column, false)), "", 0);
  }

  /** Finds a partition, ignoring case. */
  public @Nullable Partition partition(String name) {
    return partitions.stream()
        .filter(each -> each.name().equalsIgnoreCase(name))
        .findAny()
        .orElse(null);
  }

  /** The partitions of those names, in their own order. */
  public List<Partition> named(List<String> names, String table) {
    Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    missing.addAll(names);
    List<Partition> found = Lists.filter(partitions, each -> missing.remove(each.name()));
    for (String name : names) {
      if (missing.contains(name)) {
        throw new SqlException(ErrorCode.UNKNOWN_PARTITION, name, table);
      }
    }
    return found;
  }

  public Partitioning withColumns(List<Column> newColumns) {
    return new Partitioning(scheme, idSlot, newColumns, partitions, listing, lastId);
  }

  public Partitioning withPartitions(List<Partition> newPartitions, Listing newListing) {
    int highest = newPartitions.stream().mapToInt(Partition::id).max().orElse(0);
    return new Partitioning(
        scheme, idSlot, columns, newPartitions, newListing, Math.max(lastId, highest));
  }
}
