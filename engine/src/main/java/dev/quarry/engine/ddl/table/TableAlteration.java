package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.engine.ddl.program.TriggerDefinitions;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.PartitionClause;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Runs one ALTER TABLE. */
public final class TableAlteration {
  private final Ddl.AlterTable statement;
  private final List<Alteration> clauses;
  private final DdlContext context;

  public TableAlteration(Ddl.AlterTable statement, DdlContext context) {
    this.statement = statement;
    this.context = context;
    clauses = statement.clauses();
  }

  /**
   * Returns the count of affected rows: all of them where MySQL copies the table, and else none.
   */
  public long run() {
    SchemaName name = context.qualify(statement.name());
    TableName newName =
        TableClauses.only(Alteration.Rename.class, clauses).stream()
            .map(Alteration.Rename::name)
            .reduce((first, second) -> second)
            .orElse(statement.name());
    Names.check(newName.name(), ErrorCode.WRONG_TABLE_NAME);
    List<SchemaName> names = new ArrayList<>(TableClauses.parents(clauses, name.database()));
    if (!context.qualify(newName).equals(name)) {
      names.add(context.qualify(newName));
    }
    if (clauses.isEmpty()) { // as around the rows of a dump, with DISABLE KEYS
      context.table(context.catalog().schema(), statement.name());
      return 0;
    }
    try (TableChange change = context.changeTable(statement.name(), names)) {
      boolean temporary = context.isTaken(change.schema(), statement.name(), true);
      long rows = apply(change, newName);
      change.commit();
      if (!temporary && !name.equals(context.qualify(newName))) {
        context.catalog().locks().follow(name, context.qualify(newName));
      }
      return rows;
    }
  }

  /** Makes the alteration a part of a change that has claimed its names. */
  public long apply(TableChange change, TableName newName) {
    Table old = context.table(change.schema(), statement.name());
    change.remove(old);
    Database database = context.databaseOf(change.schema(), newName);
    if (context.isTaken(change.schema(), newName, old.isTemporary())) {
      throw new SqlException(ErrorCode.TABLE_EXISTS, newName.name());
    }
    SchemaName renamed = context.qualify(newName);
    if (change instanceof SchemaChange shared && !renamed.equals(SchemaName.of(old))) {
      TriggerDefinitions.follow(old, renamed, shared);
    }
    TableDraft draft =
        new TableDraft(old.database(), old.name(), old.collation(), old.isTemporary())
            .startFrom(old);
    new TableClauses(draft, clauses, context).apply(database.collation());
    draft.rename(database.name(), newName.name());
    return store(old, draft, change);
  }

  private long store(Table old, TableDraft draft, TableChange change) {
    int keysAdded = TableClauses.only(Alteration.AddForeignKey.class, clauses).size();
    List<ForeignKey> addedKeys =
        List.copyOf(
            draft.foreignKeys.subList(
                draft.foreignKeys.size() - keysAdded, draft.foreignKeys.size()));
    TableRewrite rewrite = new TableRewrite(old, change, context);
    draft.columns.replaceAll(rewrite::backfilled);
    Table defined = draft.finish(context);
    SpatialIndexes.checkSrids(old, defined);
    rewrite.checkImplicitDates(defined);
    long lastId = context.catalog().state(old).autoIncrement().last();
    Column id = defined.autoIncrementColumn();
    boolean startsAnew =
        id != null
            && old.autoIncrementColumn() != null
            && TableRewrite.counterpart(id, old) == null;
    PartitionClause partitions = PartitionClauses.among(clauses);
    if (partitions instanceof PartitionClause.Truncate truncate && truncate.names().isEmpty()) {
      change.put(TableRewrite.withNewStorage(defined, change));
      return 0;
    }
    long wantedId =
        Objects.requireNonNullElse(
            TableClauses.lastAutoIncrement(clauses), startsAnew ? 0 : lastId);
    // The counter only rises, so a lower one needs new storage.
    boolean lowersId = Long.compareUnsigned(wantedId, lastId) < 0;
    List<Query.Order> order = RowOrdering.keys(clauses, defined, context);
    boolean rewrites =
        !order.isEmpty()
            || rewrite.needsNewRows(defined)
            || lowersId
            || clauses.contains(new Alteration.Force());
    boolean converts = defined.columns().stream().anyMatch(rewrite::convertsValues);
    List<String> checks =
        defined.checks().stream()
            .filter(check -> check.enforced() && rewrite.mayFail(check, defined))
            .map(Check::name)
            .toList();
    List<ForeignKey> keys = context.checksForeignKeys() ? addedKeys : List.of();
    boolean copies =
        mysqlCopies(
            old,
            defined,
            converts
                || !checks.isEmpty()
                || !keys.isEmpty()
                || partitions instanceof PartitionClause.By
                || partitions instanceof PartitionClause.Remove);

    Table table =
        rewrites ? TableRewrite.withNewStorage(defined, change) : rewrite.keepRows(defined);
    References references = new References(change, context.checksForeignKeys());
    references.follow(old, table);
    change.put(table);
    references.check(table, old, addedKeys);
    references.checkUnconverted(table, addedKeys, rewrite::replacesValues);
    if (rewrites) {
      change.openForWriting(table);
    }
    change.raiseAutoIncrement(table, wantedId);
    if (partitions instanceof PartitionClause.Reorganize
        || partitions instanceof PartitionClause.Rebuild) {
      rewrite.moveRows(table);
    }
    if (!order.isEmpty()) {
      return RowOrdering.fill(table, old, order, converts, context);
    }
    long rows = inAlterWords(() -> rewrite.build(table, checks, keys, copies), old, table, copies);
    if (rewrites) {
      rewrite.carryCounters(table, rows, !lowersId);
    }
    return copies ? rows : 0;
  }

  /** MySQL has other errors for these values here than in an INSERT. */
  private long inAlterWords(LongSupplier build, Table old, Table table, boolean copies) {
    try {
      return build.getAsLong();
    } catch (SqlException failure) {
      boolean isNull = failure.code() == ErrorCode.BAD_NULL;
      Column column =
          isNull || failure.code() == ErrorCode.DATA_TOO_LONG
              ? table.column(failure.argument(0).toString())
              : null;
      Column before =
          column == null || column.generation() != null
              ? null
              : TableRewrite.counterpart(column, old);
      if (column == null || before == null) {
        throw failure;
      }
      if (isNull) {
        throw copies
            ? new SqlException(
                ErrorCode.DATA_TRUNCATED, column.name(), context.evaluation().rowsBefore() + 1)
            : new SqlException(ErrorCode.INVALID_USE_OF_NULL);
      }
      boolean shortened =
          before.type().kind() != TypeKind.TEXT
              && before.type().withLength(column.type().length()).equals(column.type());
      throw shortened
          ? new SqlException(ErrorCode.DATA_TRUNCATED, column.name(), failure.argument(1))
          : failure;
    }
  }

  /**
   * Whether MySQL would use its COPY algorithm. If it would, a statement that rules that out fails
   * as it does there.
   */
  private boolean mysqlCopies(Table old, Table table, boolean checksRows) {
    boolean computes =
        table.columns().stream()
            .anyMatch(
                column -> {
                  Column before = TableRewrite.counterpart(column, old);
                  if (column.generation() == null || column.isVirtual()) {
                    return before == null && column.hasExpressionDefault();
                  }
                  return before == null || !column.generation().equals(before.generation());
                });
    boolean losesKey = !old.hasRowId() && table.hasRowId();
    boolean needed = checksRows || computes || losesKey;
    String algorithm =
        TableClauses.only(Alteration.Algorithm.class, clauses).stream()
            .map(Alteration.Algorithm::name)
            .reduce("DEFAULT", (first, second) -> second);
    if (needed && (algorithm.equals("INSTANT") || algorithm.equals("INPLACE"))) {
      throw computes
          ? new SqlException(
              ErrorCode.ALTER_OPTION_NOT_SUPPORTED, "ALGORITHM=" + algorithm, "ALGORITHM=COPY")
          : new SqlException(
              ErrorCode.ALTER_OPTION_NOT_SUPPORTED_BECAUSE,
              "ALGORITHM=" + algorithm,
              "Need to rebuild the table",
              "ALGORITHM=COPY");
    }
    boolean onlyRenames = clauses.stream().allMatch(Alteration.Rename.class::isInstance);
    return needed || algorithm.equals("COPY") || (old.isTemporary() && !onlyRenames);
  }
}
