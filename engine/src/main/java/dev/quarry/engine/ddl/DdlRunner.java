package dev.quarry.engine.ddl;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.TableChange;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.engine.ddl.table.References;
import dev.quarry.engine.ddl.table.TableAlteration;
import dev.quarry.engine.ddl.table.TableCreation;
import dev.quarry.engine.ddl.table.TableRewrite;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs DDL statements. Each is atomic, and durable by the time that it returns. */
public final class DdlRunner {

  private final DdlContext context;

  public DdlRunner(DdlContext context) {
    this.context = context;
  }

  /**
   * Runs any statement but those of {@link Maintenance}, and returns the count of affected rows to
   * report.
   */
  public long run(Ddl statement) {
    if (statement instanceof Ddl.CreateDatabase create) {
      createDatabase(create);
      return 1;
    } else if (statement instanceof Ddl.AlterDatabase alter) {
      alterDatabase(alter);
      return 1;
    } else if (statement instanceof Ddl.DropDatabase drop) {
      return dropDatabase(drop);
    } else if (statement instanceof Ddl.CreateTable create) {
      return new TableCreation(create, context).run();
    } else if (statement instanceof Ddl.AlterTable alter) {
      return new TableAlteration(alter, context).run();
    } else if (statement instanceof Ddl.RenameTable rename) {
      rename(rename);
    } else if (statement instanceof Ddl.DropTable drop) {
      dropTables(drop);
    } else if (statement instanceof Ddl.TruncateTable truncate) {
      truncate(truncate.name());
    } else if (statement instanceof Ddl.CreateView create) {
      createView(create);
    } else {
      Ddl.DropView drop = (Ddl.DropView) statement;
      checkDistinct(drop.names());
      drop(drop.names(), View.class, drop.ifExists());
    }
    return 0;
  }

  private void createDatabase(Ddl.CreateDatabase statement) {
    String name = statement.name();
    Names.check(name, ErrorCode.WRONG_DATABASE_NAME);
    Collation collation =
        CollationNames.resolve(
            statement.characterSet(), statement.collation(), context.serverCollation());
    // An application's CREATE DATABASE IF NOT EXISTS must not wait for the users of its tables.
    if (context.catalog().catalog().schema().database(name) == null) {
      try (SchemaChange change = context.claim(new SchemaName(name, null))) {
        if (change.schema().database(name) == null) {
          change.putDatabase(name, collation);
          change.commit();
          return;
        }
      }
    }
    context.failUnless(statement.ifNotExists(), ErrorCode.DB_CREATE_EXISTS, name);
  }

  private void alterDatabase(Ddl.AlterDatabase statement) {
    String name = new TableName(statement.name(), "").databaseOr(context.database());
    try (SchemaChange change = context.claim(new SchemaName(name, null))) {
      Database database = change.schema().database(name);
      if (database == null) {
        throw new SqlException(ErrorCode.NO_SUCH_DATABASE, name);
      }
      change.putDatabase(
          name,
          CollationNames.resolve(
              statement.characterSet(), statement.collation(), database.collation()));
      change.commit();
    }
  }

  private long dropDatabase(Ddl.DropDatabase statement) {
    try (SchemaChange change = context.claim(new SchemaName(statement.name(), null))) {
      Database database = change.schema().database(statement.name());
      if (database == null) {
        context.failUnless(statement.ifExists(), ErrorCode.DB_DROP_EXISTS, statement.name());
        return 0;
      }
      change.dropDatabase(database);
      database.tables().forEach(new References(change, context.checksForeignKeys())::checkDropped);
      change.commit();
      return database.relations().size();
    }
  }

  private void rename(Ddl.RenameTable statement) {
    List<SchemaName> names = qualify(statement.names());
    List<SchemaName> newNames = qualify(statement.newNames());
    // LOCK TABLES need not have named what an earlier step makes.
    List<SchemaName> existing =
        IntStream.range(0, names.size())
            .filter(i -> !newNames.subList(0, i).contains(names.get(i)))
            .mapToObj(names::get)
            .toList();
    // It must have named the children whose missing parent comes into being.
    Schema schema = context.catalog().catalog().schema();
    Stream<SchemaName> orphans =
        newNames.stream()
            .filter(name -> schema.relation(name) == null)
            .flatMap(name -> schema.referencesTo(name).stream())
            .map(reference -> SchemaName.of(reference.child()));
    try (SchemaChange change =
        context.claim(Stream.concat(existing.stream(), orphans).toList(), newNames)) {
      for (int i = 0; i < statement.names().size(); i++) {
        TableName name = statement.names().get(i);
        TableName newName = statement.newNames().get(i);
        Names.check(newName.name(), ErrorCode.WRONG_TABLE_NAME);
        context.databaseOf(change.schema(), newName);
        if (context.find(change.schema(), newName) != null) {
          throw new SqlException(ErrorCode.TABLE_EXISTS, newName.name());
        }
        context.databaseOf(change.schema(), name);
        if (context.find(change.schema(), name) instanceof View view) {
          String database = context.qualify(newName).database();
          if (!database.equals(view.database())) {
            throw new SqlException(ErrorCode.VIEW_CHANGES_DATABASE, view.database(), database);
          }
          change.remove(view);
          change.put(view.withName(newName.name()));
        } else {
          new TableAlteration(new Ddl.AlterTable(name, List.of()), context).apply(change, newName);
        }
      }
      change.commit();
      for (int i = 0; i < names.size(); i++) {
        context.catalog().locks().follow(names.get(i), newNames.get(i));
      }
    }
  }

  private List<SchemaName> qualify(List<TableName> names) {
    return Lists.map(names, context::qualify);
  }

  private void checkDistinct(List<TableName> names) {
    Set<SchemaName> seen = new HashSet<>();
    for (TableName name : names) {
      if (!seen.add(context.qualify(name))) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, name.name());
      }
    }
  }

  private void dropTables(Ddl.DropTable statement) {
    checkDistinct(statement.names());
    try (TableChange temporary = context.catalog().changeTemporaryTables(false)) {
      List<TableName> others = new ArrayList<>();
      for (TableName name : statement.names()) {
        if (context.find(temporary.schema(), name) instanceof Table table && table.isTemporary()) {
          temporary.remove(table);
        } else {
          others.add(name);
        }
      }
      if (statement.temporary()) {
        reportMissing(others, statement.ifExists());
      } else if (!others.isEmpty()) {
        drop(others, Table.class, statement.ifExists());
      }
      temporary.commit();
    }
  }

  private void drop(List<TableName> names, Class<? extends Relation> kind, boolean ifExists) {
    try (SchemaChange change = context.claim(qualify(names), List.of())) {
      List<TableName> missing = new ArrayList<>();
      List<Table> tables = new ArrayList<>();
      for (TableName name : names) {
        Relation relation = context.find(change.schema(), name);
        if (relation != null && kind.isInstance(relation)) {
          change.remove(relation);
          if (relation instanceof Table table) {
            tables.add(table);
            change.schema().triggersOf(table).forEach(change::remove);
          }
        } else if (relation instanceof Table) {
          throw DdlContext.wrongObject(relation, "VIEW");
        } else {
          missing.add(name);
        }
      }
      reportMissing(missing, ifExists);
      tables.forEach(new References(change, context.checksForeignKeys())::checkDropped);
      change.commit();
      qualify(names).forEach(name -> context.catalog().locks().follow(name, null));
    }
  }

  private void reportMissing(List<TableName> names, boolean ifExists) {
    List<String> labels = Lists.map(names, context::label);
    if (!ifExists && !labels.isEmpty()) {
      throw new SqlException(ErrorCode.BAD_TABLE, String.join(",", labels));
    }
    labels.forEach(
        label -> context.evaluation().report(Warning.Level.NOTE, ErrorCode.BAD_TABLE, label));
  }

  private void truncate(TableName name) {
    try (TableChange change = context.changeTable(name, List.of())) {
      if (!(context.find(change.schema(), name) instanceof Table table)) {
        throw context.noSuchTable(name);
      }
      new References(change, context.checksForeignKeys()).checkTruncated(table);
      change.put(TableRewrite.withNewStorage(table, change));
      change.commit();
    }
  }

  private void createView(Ddl.CreateView statement) {
    TableName name = statement.name();
    Names.check(name.name(), ErrorCode.WRONG_TABLE_NAME);
    try (SchemaChange change = context.claim(context.qualify(name))) {
      Database database = context.databaseOf(change.schema(), name);
      Relation old = context.find(change.schema(), name);
      if (old == null && statement.mode() == Ddl.ViewMode.ALTER) {
        throw context.noSuchTable(name);
      }
      if (old != null && statement.mode() == Ddl.ViewMode.CREATE) {
        throw new SqlException(ErrorCode.TABLE_EXISTS, name.name());
      }
      if (old instanceof Table) {
        throw DdlContext.wrongObject(old, "VIEW");
      }
      // The query must not lean on the view that it replaces.
      Schema visible = old == null ? change.schema() : change.schema().without(old);
      change.put(ViewDefinition.define(statement, (View) old, database, visible, context));
      change.commit();
    }
  }
}
