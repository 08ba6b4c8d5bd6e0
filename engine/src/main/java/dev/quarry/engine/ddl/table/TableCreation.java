package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.planner.PlannedStatement;
import dev.quarry.planner.Planner;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one CREATE TABLE. */
public final class TableCreation {
  private final Ddl.CreateTable statement;
  private final TableName name;
  private final DdlContext context;

  public TableCreation(Ddl.CreateTable statement, DdlContext context) {
    this.statement = statement;
    this.context = context;
    name = statement.name();
  }

  /** Returns the count of affected rows. */
  public long run() {
    Names.check(name.name(), ErrorCode.WRONG_TABLE_NAME);
    if (statement.like() != null
        && context.qualify(statement.like()).equals(context.qualify(name))) {
      throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, name.name());
    }
    Table model =
        statement.like() == null
            ? null
            : context.table(context.catalog().schema(), statement.like());
    List<ResultColumn> selected =
        statement.rows() == null
            ? List.of()
            : lockAndDescribe(requireNonNull(statement.rows().query()));
    // CREATE TABLE IF NOT EXISTS must not wait for the users of the table that exists.
    if (!context.isTaken(
        statement.temporary() ? context.catalog().schema() : context.catalog().catalog().schema(),
        name,
        statement.temporary())) {
      SchemaName qualified = context.qualify(name);
      try (TableChange change =
          statement.temporary()
              ? context.catalog().changeTemporaryTables(false)
              : context.claim(
                  List.of(qualified),
                  TableClauses.parents(statement.elements(), qualified.database()))) {
        if (!context.isTaken(change.schema(), name, statement.temporary())) {
          long rows = create(model, selected, change);
          change.commit();
          return rows;
        }
      }
    }
    context.failUnless(statement.ifNotExists(), ErrorCode.TABLE_EXISTS, name.name());
    return 0;
  }

  /**
   * The tables that the query reads are locked before any name is claimed, as any statement's are.
   */
  private List<ResultColumn> lockAndDescribe(Query query) {
    while (true) {
      PlannedStatement planned = Planner.planDefinition(query, context.planning());
      if (Lists.allMatch(
          planned.relations(),
          relation ->
              !(relation instanceof Table table)
                  || table.isSystem()
                  || context.catalog().use(table, false))) {
        return planned.columns();
      }
    }
  }

  private long create(@Nullable Table model, List<ResultColumn> selected, TableChange change) {
    Database database = context.databaseOf(change.schema(), name);
    TableDraft draft =
        new TableDraft(database.name(), name.name(), database.collation(), statement.temporary());
    if (model != null) {
      copyDefinition(model, draft);
    }
    new TableClauses(draft, statement.elements(), context).apply(database.collation());
    addSelected(selected, draft);
    if (draft.columns.isEmpty()) {
      throw new SqlException(ErrorCode.TABLE_MUST_HAVE_COLUMNS);
    }
    Table table = TableRewrite.withNewStorage(draft.finish(context), change);
    change.put(table);
    new References(change, context.checksForeignKeys()).check(table, null, table.foreignKeys());
    change.openForWriting(table);
    change.raiseAutoIncrement(
        table,
        Objects.requireNonNullElse(TableClauses.lastAutoIncrement(statement.elements()), 0L));
    Dml.Insert rows = statement.rows();
    if (rows == null) {
      return 0;
    }
    List<Expr.Name> columns =
        Lists.map(selected, column -> new Expr.Name(null, null, column.label()));
    Dml.Insert insert = new Dml.Insert(name, columns, rows.query(), rows.ignore(), rows.replace());
    Schema visible = context.catalog().schema();
    // The query must still find a namesake, and a foreign key may point to the new table itself.
    PlanningContext planning =
        context
            .session()
            .planning(context.find(visible, name) == null ? visible.with(table) : visible);
    return context.session().fill(table, Planner.planFill(table, insert, planning));
  }

  /** Foreign keys are not copied, and checks get new names. */
  private static void copyDefinition(Table model, TableDraft draft) {
    Instant created = draft.created;
    draft.startFrom(model);
    draft.created = created;
    draft.foreignKeys.clear();
    draft.checks.clear();
    for (Check check : model.checks()) {
      draft.checks.add(
          new Check(
              draft.nextName("_chk_", draft.checks.stream().map(Check::name)),
              check.sql(),
              check.enforced()));
    }
  }

  /** The query's columns come last, each with its declared definition if it has one. */
  private void addSelected(List<ResultColumn> selected, TableDraft draft) {
    selected.forEach(result -> Names.require(result.label(), ErrorCode.WRONG_COLUMN_NAME));
    Names.checkColumns(Lists.map(selected, ResultColumn::label));
    for (ResultColumn result : selected) {
      int declared = draft.position(result.label());
      draft.columns.add(
          declared >= 0
              ? draft.columns.remove(declared)
              : DerivedColumns.of(draft.newColumnId(), result, selected, context.planning()));
    }
  }
}
