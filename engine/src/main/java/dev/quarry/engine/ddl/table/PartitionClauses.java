package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.engine.ddl.Names;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.PartitionClause;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies a clause about partitions to a draft. {@link PartitionRules} checks the outcome against
 * the rest of the table.
 */
public final class PartitionClauses {
  /** As in MySQL. */
  private static final int MAX_PARTITIONS = 8192;

  private final TableDraft draft;
  private final EvaluationContext evaluation;

  PartitionClauses(TableDraft draft, EvaluationContext evaluation) {
    this.draft = draft;
    this.evaluation = evaluation;
  }

  static @Nullable PartitionClause among(List<Alteration> clauses) {
    return TableClauses.only(Alteration.Partitions.class, clauses).stream()
        .map(Alteration.Partitions::clause)
        .findAny()
        .orElse(null);
  }

  /** To be called once the columns have been changed. */
  void apply(@Nullable PartitionClause clause) {
    Partitioning old = draft.partitioning;
    if (clause instanceof PartitionClause.By by) {
      draft.partitioning = define(by);
    } else if (old != null) {
      draft.partitioning =
          clause == null
              ? keep(old)
              : clause instanceof PartitionClause.Remove ? null : change(old, clause);
    } else if (clause != null) {
      throw new SqlException(ErrorCode.TABLE_NOT_PARTITIONED);
    }
  }

  private Partitioning keep(Partitioning old) {
    boolean namesColumns =
        old.scheme().expressionSql() != null || !old.scheme().listedColumns().isEmpty();
    for (Column column : namesColumns ? old.columns() : List.<Column>of()) {
      int position = draft.position(column.name());
      if (position < 0 || draft.columns.get(position).id() != column.id()) {
        throw new SqlException(ErrorCode.COLUMN_NEEDED_BY_PARTITIONING, column.name());
      }
    }
    return old;
  }

  private Partitioning define(PartitionClause.By by) {
    Partitioning.Method method = Partitioning.Method.valueOf(by.method());
    Expr function = by.expression();
    Partitioning empty =
        new Partitioning(
            new Partitioning.Scheme(
                method,
                by.oldHash(),
                function == null ? null : PartitionFunctions.sql(function),
                by.columns(),
                function != null && PartitionFunctions.rises(function)),
            draft.newColumnId(),
            List.of(),
            List.of(),
            by.count() == 0 ? Partitioning.Listing.NOT_AT_ALL : Partitioning.Listing.BY_COUNT,
            0);
    for (PartitionClause.Definition partition : by.partitions()) {
      SqlException fault = faultOf(partition, empty);
      // Here MySQL's parser finds these.
      if (fault != null
          && (fault.code() == ErrorCode.PARTITION_NEEDS_VALUES
              || (fault.code() == ErrorCode.PARTITION_VALUE_COUNT
                  && (method.isRange() || partition.values().get(0).size() > 1)))) {
        throw new SqlException(ErrorCode.PARTITION_SYNTAX, String.valueOf(fault.getMessage()));
      }
    }
    return add(empty, by.partitions().isEmpty() ? Math.max(1, by.count()) : 0, by.partitions());
  }

  private Partitioning change(Partitioning old, PartitionClause clause) {
    List<Partition> all = old.partitions();
    if (clause instanceof PartitionClause.Add add) {
      if (add.count() == 0 && add.partitions().isEmpty()) {
        throw new SqlException(ErrorCode.NO_PARTITION_ADDED);
      }
      return add(old, add.count(), add.partitions());
    } else if (clause instanceof PartitionClause.Drop drop) {
      if (old.method().isHashed()) {
        throw new SqlException(ErrorCode.DROP_ONLY_RANGE_OR_LIST);
      } else if (drop.names().size() >= all.size()) {
        throw new SqlException(ErrorCode.DROP_LAST_PARTITION);
      }
      Set<Partition> dropped = Set.copyOf(listed(old, drop.names(), "DROP"));
      return old.withPartitions(Lists.filter(all, each -> !dropped.contains(each)), old.listing());
    } else if (clause instanceof PartitionClause.Truncate truncate) {
      return renumbered(
          old, truncate.names().isEmpty() ? all : old.named(truncate.names(), draft.name));
    } else if (clause instanceof PartitionClause.Rebuild rebuild) {
      return renumbered(
          old, rebuild.names().isEmpty() ? all : listed(old, rebuild.names(), "REBUILD"));
    } else if (clause instanceof PartitionClause.Coalesce coalesce) {
      if (!old.method().isHashed()) {
        throw new SqlException(ErrorCode.COALESCE_ONLY_HASH);
      } else if (coalesce.count() == 0) {
        throw new SqlException(ErrorCode.NO_PARTITION_COALESCED);
      } else if (Long.compareUnsigned(coalesce.count(), all.size()) >= 0) {
        throw new SqlException(ErrorCode.DROP_LAST_PARTITION);
      }
      return old.withPartitions(all.subList(0, all.size() - (int) coalesce.count()), old.listing());
    }
    return reorganize(old, (PartitionClause.Reorganize) clause);
  }

  /** Each name must be that of another partition. */
  public static List<Partition> listed(Partitioning partitioning, List<String> names, String verb) {
    List<Partition> found =
        partitioning.named(Lists.filter(names, name -> partitioning.partition(name) != null), "");
    if (found.size() < names.size()) {
      throw new SqlException(ErrorCode.WRONG_PARTITION_LIST, verb);
    }
    return found;
  }

  /** A partition with a new id is empty, and the commit drops what the old id held. */
  private static Partitioning renumbered(Partitioning old, List<Partition> chosen) {
    Set<Partition> renewed = Set.copyOf(chosen);
    List<Partition> partitions = new ArrayList<>();
    int id = old.lastId();
    for (Partition partition : old.partitions()) {
      partitions.add(renewed.contains(partition) ? partition.withId(++id) : partition);
    }
    return old.withPartitions(partitions, old.listing());
  }

  private Partitioning add(Partitioning old, long count, List<PartitionClause.Definition> written) {
    if (count != 0 && !old.method().isHashed()) {
      throw new SqlException(
          ErrorCode.PARTITIONS_NOT_DEFINED, old.method().isRange() ? "RANGE" : "LIST");
    } else if (Long.compareUnsigned(count, MAX_PARTITIONS) > 0) {
      throw new SqlException(ErrorCode.TOO_MANY_PARTITIONS);
    }
    List<Partition> partitions = new ArrayList<>(old.partitions());
    partitions.addAll(partitionsOf(written, old));
    for (int i = 1; i <= count; i++) {
      partitions.add(
          new Partition(old.lastId() + i, "p" + partitions.size(), List.of(), List.of(), "", ""));
    }
    boolean counted = old.listing() == Partitioning.Listing.NOT_AT_ALL && partitions.size() > 1;
    return checked(
        old.withPartitions(
            partitions,
            count == 0
                ? Partitioning.Listing.BY_NAME
                : counted ? Partitioning.Listing.BY_COUNT : old.listing()));
  }

  private Partitioning reorganize(Partitioning old, PartitionClause.Reorganize clause) {
    if (clause.names().isEmpty()) {
      throw new SqlException(ErrorCode.REORGANIZE_WITHOUT_NAMES);
    } else if (old.method().isHashed() && clause.names().size() != clause.partitions().size()) {
      throw new SqlException(ErrorCode.REORGANIZE_CHANGES_COUNT);
    }
    List<Partition> replacements = partitionsOf(clause.partitions(), old);
    List<Partition> replaced = listed(old, clause.names(), "REORGANIZE");
    List<Partition> partitions = new ArrayList<>(old.partitions());
    int first = partitions.indexOf(replaced.get(0));
    List<Partition> place = partitions.subList(first, first + replaced.size());
    if (!place.equals(replaced)) {
      throw new SqlException(ErrorCode.REORGANIZE_NOT_CONSECUTIVE);
    }
    place.clear();
    place.addAll(replacements);
    return checked(old.withPartitions(partitions, Partitioning.Listing.BY_NAME));
  }

  private static Partitioning checked(Partitioning partitioning) {
    if (partitioning.partitions().size() > MAX_PARTITIONS) {
      throw new SqlException(ErrorCode.TOO_MANY_PARTITIONS);
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Partition partition : partitioning.partitions()) {
      if (!names.add(partition.name())) {
        throw new SqlException(ErrorCode.DUPLICATE_PARTITION_NAME, partition.name());
      }
    }
    return partitioning;
  }

  private List<Partition> partitionsOf(List<PartitionClause.Definition> written, Partitioning old) {
    List<Partition> partitions = new ArrayList<>();
    for (PartitionClause.Definition each : written) {
      SqlException fault = faultOf(each, old);
      if (fault != null) {
        throw fault;
      }
      Names.check(each.name(), ErrorCode.WRONG_PARTITION_NAME);
      List<List<String>> values =
          Lists.map(
              each.values(),
              row ->
                  Lists.map(
                      row,
                      value ->
                          value.equals(PartitionClause.MAXVALUE)
                              ? Partition.MAXVALUE
                              : PartitionFunctions.sql(value)));
      partitions.add(
          new Partition(
              old.lastId() + 1 + partitions.size(),
              each.name(),
              values,
              List.of(),
              Comments.PARTITION.checked(each.comment(), each.name(), evaluation),
              each.hints()));
    }
    return partitions;
  }

  /** Null if the partition has the kind and the count of values that the method calls for. */
  private static @Nullable SqlException faultOf(
      PartitionClause.Definition partition, Partitioning partitioning) {
    Partitioning.Method method = partitioning.method();
    if (partition.form() == PartitionClause.Form.NONE) {
      return method.isHashed()
          ? null
          : new SqlException(
              ErrorCode.PARTITION_NEEDS_VALUES,
              method.isRange() ? "RANGE" : "LIST",
              method.isRange() ? "LESS THAN" : "IN");
    }
    boolean bounded = partition.form() == PartitionClause.Form.LESS_THAN;
    if (bounded ? !method.isRange() : !method.isList()) {
      return new SqlException(
          ErrorCode.PARTITION_WRONG_VALUES,
          bounded ? "RANGE" : "LIST",
          bounded ? "LESS THAN" : "IN");
    }
    int width = Math.max(1, partitioning.scheme().listedColumns().size());
    return Lists.allMatch(partition.values(), row -> row.size() == width)
        ? null
        : new SqlException(
            method == Partitioning.Method.RANGE
                ? ErrorCode.TOO_MANY_RANGE_VALUES
                : ErrorCode.PARTITION_VALUE_COUNT);
  }
}
