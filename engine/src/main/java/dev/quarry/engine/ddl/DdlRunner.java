package dev.quarry.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.executor.write.IndexBuilder;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs DDL statements. Each is atomic, and durable by the time that it returns. */
public final class DdlRunner {
  /** The labels of the columns of {@link #analyze}. */
  public static final List<String> ANALYZE_COLUMNS = List.of("Table", "Op", "Msg_type", "Msg_text");

  private final DdlContext context;

  public DdlRunner(DdlContext context) {
    this.context = context;
  }

  /** Runs any statement but ANALYZE TABLE, and returns the count of affected rows to report. */
  public long run(Ddl statement) {
    if (statement instanceof Ddl.CreateDatabase create) {
      createDatabase(create);
      return 1;
    } else if (statement instanceof Ddl.DropDatabase drop) {
      return dropDatabase(drop);
    } else if (statement instanceof Ddl.CreateTable create) {
      createTable(create);
    } else if (statement instanceof Ddl.DropTable drop) {
      drop(drop.names(), Table.class, drop.ifExists());
    } else if (statement instanceof Ddl.TruncateTable truncate) {
      truncate(truncate.name());
    } else if (statement instanceof Ddl.CreateIndex create) {
      createIndex(create);
    } else if (statement instanceof Ddl.DropIndex drop) {
      dropIndex(drop);
    } else if (statement instanceof Ddl.CreateView create) {
      createView(create);
    } else {
      Ddl.DropView drop = (Ddl.DropView) statement;
      drop(drop.names(), View.class, drop.ifExists());
    }
    return 0;
  }

  /** Returns the rows of the statement's result, in which a missing table is reported too. */
  public List<List<String>> analyze(Ddl.AnalyzeTable statement) {
    List<List<String>> rows = new ArrayList<>();
    for (TableName name : statement.names()) {
      String label = label(name);
      Table table;
      try {
        table = context.table(context.catalog().catalog().schema(), name);
      } catch (SqlException e) {
        rows.add(List.of(label, "analyze", "Error", requireNonNull(e.getMessage())));
        rows.add(List.of(label, "analyze", "status", "Operation failed"));
        continue;
      }
      context.catalog().analyze(table);
      rows.add(List.of(label, "analyze", "status", "OK"));
    }
    return rows;
  }

  private String label(TableName name) {
    return name.databaseOr(context.database()) + "." + name.name();
  }

  private void createDatabase(Ddl.CreateDatabase statement) {
    String name = statement.name();
    Names.check(name, ErrorCode.WRONG_DATABASE_NAME);
    Collation collation =
        CollationNames.resolve(
            statement.characterSet(), statement.collation(), Collation.UTF8MB4_0900_AI_CI);
    // An application's CREATE DATABASE IF NOT EXISTS must not wait for the users of its tables.
    if (context.catalog().catalog().schema().database(name) == null) {
      try (SchemaChange change = context.claim(List.of(new SchemaName(name, null)))) {
        if (change.schema().database(name) == null) {
          change.createDatabase(name, collation);
          change.commit();
          return;
        }
      }
    }
    context.failUnless(statement.ifNotExists(), ErrorCode.DB_CREATE_EXISTS, name);
  }

  private long dropDatabase(Ddl.DropDatabase statement) {
    try (SchemaChange change = context.claim(List.of(new SchemaName(statement.name(), null)))) {
      Database database = change.schema().database(statement.name());
      if (database == null) {
        context.failUnless(statement.ifExists(), ErrorCode.DB_DROP_EXISTS, statement.name());
        return 0;
      }
      change.dropDatabase(database);
      change.commit();
      return database.relations().size();
    }
  }

  private void createTable(Ddl.CreateTable statement) {
    TableName name = statement.name();
    Names.check(name.name(), ErrorCode.WRONG_TABLE_NAME);
    // Nor must CREATE TABLE IF NOT EXISTS wait for the users of the table that exists.
    if (context.find(context.catalog().catalog().schema(), name) == null) {
      try (SchemaChange change = context.claim(name)) {
        Database database = context.databaseOf(change.schema(), name);
        if (context.find(change.schema(), name) == null) {
          Table table =
              TableDefinition.define(
                  statement, database, change::newStorageId, context.evaluation());
          change.put(table);
          change.startAutoIncrement(table, statement.options().autoIncrement());
          change.commit();
          return;
        }
      }
    }
    context.failUnless(statement.ifNotExists(), ErrorCode.TABLE_EXISTS, name.name());
  }

  private void drop(List<TableName> names, Class<? extends Relation> kind, boolean ifExists) {
    Set<SchemaName> qualified = new LinkedHashSet<>();
    for (TableName name : names) {
      if (!qualified.add(context.qualify(name))) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, name.name());
      }
    }
    try (SchemaChange change = context.claim(List.copyOf(qualified))) {
      List<String> missing = new ArrayList<>();
      for (TableName name : names) {
        Relation relation = context.find(change.schema(), name);
        if (relation != null && kind.isInstance(relation)) {
          change.drop(relation);
        } else if (relation instanceof Table) {
          throw DdlContext.wrongObject(relation, "VIEW");
        } else {
          missing.add(label(name));
        }
      }
      if (!ifExists && !missing.isEmpty()) {
        throw new SqlException(ErrorCode.BAD_TABLE, String.join(",", missing));
      }
      missing.forEach(
          label -> context.evaluation().report(Warning.Level.NOTE, ErrorCode.BAD_TABLE, label));
      change.commit();
    }
  }

  private void truncate(TableName name) {
    try (SchemaChange change = context.claim(name)) {
      if (!(context.find(change.schema(), name) instanceof Table table)) {
        throw context.noSuchTable(name);
      }
      change.put(
          table.withIndexes(
              table.indexes().stream()
                  .map(index -> index.withStorage(change.newStorageId(), 0))
                  .toList()));
      change.commit();
    }
  }

  private void createIndex(Ddl.CreateIndex statement) {
    try (SchemaChange change = context.claim(statement.table())) {
      Table table = context.table(change.schema(), statement.table());
      IndexDefinitions indexes = new IndexDefinitions(table.columns(), table.indexes());
      Index index = indexes.add(statement.index(), change.newStorageId());
      Table changed = table.withIndexes(indexes.finish());
      IndexBuilder.build(
          changed,
          index,
          context.catalog().catalog().store(),
          change.transaction(),
          context.evaluation());
      change.put(changed);
      change.commit();
    }
  }

  private void dropIndex(Ddl.DropIndex statement) {
    try (SchemaChange change = context.claim(statement.table())) {
      Table table = context.table(change.schema(), statement.table());
      Index index = table.index(statement.name());
      if (index == null) {
        throw new SqlException(ErrorCode.CANNOT_DROP_FIELD_OR_KEY, statement.name());
      }
      List<Index> others = table.indexes().stream().filter(other -> other != index).toList();
      List<Index> kept = new IndexDefinitions(table.columns(), others).finish();
      if (index.isClustered()) {
        throw SqlException.notSupported("dropping a primary key");
      }
      change.put(table.withIndexes(kept));
      change.commit();
    }
  }

  private void createView(Ddl.CreateView statement) {
    TableName name = statement.name();
    Names.check(name.name(), ErrorCode.WRONG_TABLE_NAME);
    try (SchemaChange change = context.claim(name)) {
      Database database = context.databaseOf(change.schema(), name);
      Relation old = context.find(change.schema(), name);
      if (old != null && !statement.orReplace()) {
        throw new SqlException(ErrorCode.TABLE_EXISTS, name.name());
      }
      if (old instanceof Table) {
        throw DdlContext.wrongObject(old, "VIEW");
      }
      // The query must not lean on the view that it replaces.
      Schema visible = old == null ? change.schema() : change.schema().without(old);
      change.put(ViewDefinition.define(statement, database, visible, context));
      change.commit();
    }
  }
}
