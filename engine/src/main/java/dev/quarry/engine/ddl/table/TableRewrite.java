package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.TableState;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.executor.build.TableBuild;
import dev.quarry.executor.write.Transfer;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.typing.Functions;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.planner.PlanningContext;
import dev.quarry.planner.bind.Definitions;
import dev.quarry.planner.physical.TableRules;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a table's storage from one definition to the next, with as little work as the difference
 * allows.
 */
public final class TableRewrite {
  private final Table old;
  private final TableChange change;
  private final DdlContext context;

  TableRewrite(Table old, TableChange change, DdlContext context) {
    this.old = old;
    this.change = change;
    this.context = context;
  }

  /** The column of another version of the table that holds the same values. */
  static @Nullable Column counterpart(Column column, Table version) {
    return version.columns().stream()
        .filter(other -> other.id() == column.id())
        .findAny()
        .orElse(null);
  }

  /** The same definition, with new and empty storage. */
  public static Table withNewStorage(Table table, TableChange change) {
    return table.withIndexes(
        table.indexes().stream()
            .map(index -> index.withStorage(change.newStorageId(), 0))
            .toList());
  }

  /** Whether the stored rows will not do for the new definition. */
  boolean needsNewRows(Table defined) {
    return !haveSameKeys(old.clusteredKey(), defined.clusteredKey())
        || !placesRowsAlike(old.partitioning(), defined.partitioning())
        || defined.columns().stream().anyMatch(this::needsNewValues);
  }

  private static boolean placesRowsAlike(
      @Nullable Partitioning left, @Nullable Partitioning right) {
    if (left == null || right == null) {
      return left == null && right == null;
    }
    return left.idSlot() == right.idSlot()
        && Lists.map(left.columns(), Column::id).equals(Lists.map(right.columns(), Column::id))
        && Lists.map(left.columns(), Column::type).equals(Lists.map(right.columns(), Column::type))
        && (!left.method().isHashed() || left.partitions().size() == right.partitions().size());
  }

  private boolean needsNewValues(Column column) {
    Column before = counterpart(column, old);
    if (before == null) {
      return column.autoIncrement() || column.expressionSql() != null;
    }
    return convertsValues(column) || forbidsNulls(column) || isComputedAnew(column);
  }

  private boolean forbidsNulls(Column column) {
    Column before = counterpart(column, old);
    return before != null && before.nullable() && !column.nullable();
  }

  private boolean isComputedAnew(Column column) {
    Column before = counterpart(column, old);
    return before != null
        && column.generation() != null
        && (!column.generation().equals(before.generation())
            || StoredExpression.parse(column.generation().sql()).readsDefaults());
  }

  /** Whether a column that stays may get other values, as it does for NULLs outside strict mode. */
  boolean replacesValues(Column column) {
    return convertsValues(column)
        || (forbidsNulls(column) && !SqlMode.isStrict(context.evaluation().sqlMode()));
  }

  /** Whether rows that obeyed the old definition may fail a check of the new one. */
  boolean mayFail(Check check, Table defined) {
    StoredExpression condition = StoredExpression.parse(check.sql());
    return condition.readsDefaults()
        || old.checks().stream()
            .noneMatch(before -> before.enforced() && before.sql().equals(check.sql()))
        || defined.columns().stream().anyMatch(this::replacesValues)
        || condition.columns().stream().anyMatch(name -> meansOtherValues(name, defined));
  }

  private boolean meansOtherValues(String name, Table defined) {
    Column column = requireNonNull(defined.column(name));
    Column before = old.column(name);
    return before == null
        || before.id() != column.id()
        || (column.generation() != null
            && defined.columns().stream().anyMatch(this::isComputedAnew));
  }

  /** Whether a column that stays gets a type, or ids, that its values must be converted to. */
  boolean convertsValues(Column column) {
    Column before = counterpart(column, old);
    return before != null
        && (!holdsAsIs(column.type(), before.type())
            || (column.autoIncrement() && !before.autoIncrement()));
  }

  private static boolean holdsAsIs(SqlType type, SqlType from) {
    if (type.shape() != from.shape()
        || !Objects.equals(type.srid(), from.srid())
        || type.kind() != from.kind()
        || type.collation() != from.collation()) {
      return false;
    }
    if (type.kind().isEnumeration()) {
      return from.members().size() <= type.members().size()
          && IntStream.range(0, from.members().size())
              .allMatch(i -> Arrays.equals(from.members().get(i), type.members().get(i)));
    }
    if (type.kind() == TypeKind.VARCHAR) {
      return type.length() >= from.length();
    }
    boolean sizedByKind = type.kind().isInteger() && type.kind() != TypeKind.BIT;
    return type.unsigned() == from.unsigned()
        && (sizedByKind || (type.length() == from.length() && type.scale() == from.scale()));
  }

  /** Whether the entries of one index serve as those of the other. */
  private static boolean haveSameKeys(Index left, Index right) {
    return (left.kind() == right.kind() || (left.isOrdinary() && right.isOrdinary()))
        && left.isClustered() == right.isClustered()
        && left.isUnique() == right.isUnique()
        && shapeOf(left).equals(shapeOf(right));
  }

  private static List<List<Object>> shapeOf(Index index) {
    return index.parts().stream()
        .map(part -> List.<Object>of(part.column().id(), part.descending(), part.prefixLength()))
        .toList();
  }

  /**
   * Keeps the rows and every index that stays the same. Added columns get the value that old rows
   * are to show.
   */
  Table keepRows(Table defined) {
    List<Index> unused = new ArrayList<>(old.indexes());
    List<Index> indexes = new ArrayList<>();
    for (Index index : defined.indexes()) {
      Index kept =
          unused.stream()
              .filter(candidate -> haveSameKeys(candidate, index))
              .findFirst()
              .orElse(null);
      unused.remove(kept);
      indexes.add(
          kept == null
              ? index.withStorage(change.newStorageId(), 0)
              : index.withStorage(kept.storageId(), kept.publishedAt()));
    }
    return defined.withIndexes(indexes);
  }

  /** Gives an added column the value that it has in the rows that exist. */
  Column backfilled(Column column) {
    if (counterpart(column, old) != null || column.expressionSql() != null) {
      return column;
    }
    Expression value = Definitions.defaultOf(column, old, context.planning());
    return column.withBackfill(
        RowEncoder.slotValue(
            Evaluator.of(value, Scope.of(context.evaluation())).evaluate(Evaluator.ONE_ROW)));
  }

  /**
   * A date column that is added without a default would give the rows zero dates, which the
   * sql_mode may forbid.
   */
  void checkImplicitDates(Table defined) {
    for (Column column : defined.columns()) {
      SqlType type = column.type();
      if (type.kind().isTemporal()
          && type.kind() != TypeKind.TIME
          && counterpart(column, old) == null
          && !column.nullable()
          && column.defaultSql() == null
          && column.generation() == null
          && hasRows()) {
        Constant zero = Constant.of(ValueText.toString(Constant.zero(type).toVector(), 0, type));
        context.session().checkAssignment(Functions.assign(zero, column.name(), type));
      }
    }
  }

  private boolean hasRows() {
    try (Snapshot snapshot = context.catalog().catalog().store().newestSnapshot();
        Cursor rows = snapshot.openCursor()) {
      rows.seek(KeyCodec.range(old.clusteredKey()), false);
      return rows.next();
    }
  }

  /**
   * Fills the new storage of a table that the change now holds, and tests its rows. Others go on
   * reading the table meanwhile, and writing it unless rows get values that could not be found
   * again, or foreign keys are tested. Returns the count of rows.
   *
   * @param checks the names of those to test
   * @param keys those to test
   * @param counts whether to read the rows even if there is nothing else to do with them
   */
  long build(Table table, List<String> checks, List<ForeignKey> keys, boolean counts) {
    List<Index> filled =
        table.indexes().stream()
            .filter(
                index ->
                    old.indexes().stream().noneMatch(kept -> kept.storageId() == index.storageId()))
            .toList();
    boolean fills = !filled.isEmpty() || !checks.isEmpty() || (counts && keys.isEmpty());
    if (!fills && keys.isEmpty()) {
      return 0;
    }
    PlanningContext planning = context.session().planning(change.schema());
    TableRules rules = Definitions.rules(table, planning);
    long rows = 0;
    if (fills) {
      boolean converts = filled.contains(table.clusteredKey());
      Transfer transfer =
          new Transfer(
              rules.only(converts, checks, List.of()),
              converts ? Definitions.conversion(old, table, planning) : null,
              filled,
              drawsIds(table));
      change.reserve(filled);
      TableBuild build = context.session().newBuild(transfer);
      rows =
          transfer.isRepeatable() && keys.isEmpty()
              ? build.runWithWriters(change)
              : build.runWithoutWriters(change);
    }
    if (!keys.isEmpty()) {
      // The parent may be the table itself, whose index had to be complete first.
      Transfer test = new Transfer(rules.only(false, List.of(), keys), null, List.of(), false);
      rows = context.session().newBuild(test).runWithoutWriters(change);
    }
    return rows;
  }

  /**
   * Takes the rows of the partitions that the table has lost to its new ones. A row that has none
   * fails the change.
   */
  void moveRows(Table table) {
    Partitioning now = requireNonNull(table.partitioning());
    Set<Integer> kept = Set.copyOf(Lists.map(now.partitions(), Partition::id));
    List<Partition> all = requireNonNull(old.partitioning()).partitions();
    List<Partition> lost = Lists.filter(all, partition -> !kept.contains(partition.id()));
    if (now.method().isRange()) {
      List<Partition> made =
          Lists.filter(
              now.partitions(),
              partition -> partition.id() > requireNonNull(old.partitioning()).lastId());
      int growth = PartitionValues.compare(lastBound(made), lastBound(lost));
      if (growth < 0 || (growth > 0 && !lastBound(lost).equals(lastBound(all)))) {
        throw new SqlException(ErrorCode.REORGANIZE_CHANGES_RANGE);
      }
    }
    TableRules rules = Definitions.rules(table, context.session().planning(change.schema()));
    context
        .session()
        .newBuild(
            new Transfer(rules.only(false, List.of(), List.of()), null, table.indexes(), false))
        .move(lost, change, context.catalog().transaction());
  }

  private static ByteString lastBound(List<Partition> partitions) {
    return partitions.get(partitions.size() - 1).keys().get(0);
  }

  private boolean drawsIds(Table table) {
    Column id = table.autoIncrementColumn();
    Column before = id == null ? null : counterpart(id, old);
    return id != null && (before == null || !before.autoIncrement());
  }

  /**
   * Carries over what writers have drawn from the old version until the end of the build.
   *
   * @param keepsIdCounter false if the statement has set AUTO_INCREMENT back
   */
  void carryCounters(Table table, long rows, boolean keepsIdCounter) {
    TableState before = context.catalog().state(old);
    TableState after = context.catalog().state(table);
    after.rowIds().raiseTo(before.rowIds().last());
    if (keepsIdCounter) {
      after.autoIncrement().raiseTo(before.autoIncrement().last());
    }
    context.catalog().recordWrites(after, rows, rows);
  }
}
