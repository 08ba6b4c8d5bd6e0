package dev.quarry.engine.accounts;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.PartitionClause;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ProgramKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The privileges that DDL takes. Those of its queries are found when they are bound. */
public final class DefinitionNeeds {
  private final Identity identity;
  private final Schema schema;
  private final Schema stored;
  private final @Nullable String database;

  /**
   * Serves one statement.
   *
   * @param schema with the session's temporary tables, on which it may do anything
   * @param stored without them, since they hide no view from the statements about views
   */
  public DefinitionNeeds(
      Identity identity, Schema schema, Schema stored, @Nullable String database) {
    this.stored = stored;
    this.identity = identity;
    this.schema = schema;
    this.database = database;
  }

  public void require(Ddl statement) {
    if (statement instanceof Ddl.CreateDatabase create) {
      onDatabase(create.name(), Privilege.CREATE);
    } else if (statement instanceof Ddl.AlterDatabase alter) {
      onDatabase(alter.name(), Privilege.ALTER);
    } else if (statement instanceof Ddl.DropDatabase drop) {
      onDatabase(drop.name(), Privilege.DROP);
    } else if (statement instanceof Ddl.CreateTable create) {
      createTable(create);
    } else if (statement instanceof Ddl.AlterTable alter) {
      alterTable(alter);
    } else if (statement instanceof Ddl.RenameTable rename) {
      rename.names().forEach(name -> onStored(name, Privilege.ALTER, Privilege.DROP));
      rename.newNames().forEach(name -> onStored(name, Privilege.CREATE, Privilege.INSERT));
    } else if (statement instanceof Ddl.DropTable drop) {
      drop.names().stream()
          .filter(name -> !drop.temporary())
          .forEach(name -> on(name, Privilege.DROP));
    } else if (statement instanceof Ddl.TruncateTable truncate) {
      on(truncate.name(), Privilege.DROP);
    } else if (statement instanceof Ddl.Maintain maintain) {
      for (TableName name : maintain.names()) {
        on(name, Privilege.SELECT);
        if (maintain.operation() != Ddl.Operation.CHECK) {
          on(name, Privilege.INSERT);
        }
      }
    } else if (statement instanceof Ddl.CreateView create) {
      createView(create);
    } else if (statement instanceof ProgramDdl program) {
      program(program);
    } else {
      ((Ddl.DropView) statement).names().forEach(name -> onStored(name, Privilege.DROP));
    }
  }

  private void createTable(Ddl.CreateTable statement) {
    if (statement.temporary()) {
      onDatabase(statement.name().database(), Privilege.CREATE_TEMPORARY_TABLES);
    } else {
      onStored(statement.name(), Privilege.CREATE);
      if (statement.rows() != null) {
        onStored(statement.name(), Privilege.INSERT);
      }
    }
    if (statement.like() != null && !isTemporary(statement.like())) {
      identity.require(Need.of(Privilege.SELECT, target(statement.like())));
    }
    references(statement.name(), statement.elements());
  }

  private void alterTable(Ddl.AlterTable statement) {
    TableName name = statement.name();
    if (isTemporary(name)) {
      for (Alteration clause : statement.clauses()) {
        if (clause instanceof Alteration.Rename rename) {
          onStored(rename.name(), Privilege.CREATE, Privilege.INSERT);
        }
      }
      return;
    } else if (statement.isIndexStatement()) {
      onStored(name, Privilege.INDEX);
      return;
    }
    for (Alteration.Partitions change :
        Iterables.filter(statement.clauses(), Alteration.Partitions.class)) {
      if (change.clause() instanceof PartitionClause.Truncate
          || change.clause() instanceof PartitionClause.Drop) {
        onStored(name, Privilege.DROP);
      }
    }
    onStored(name, Privilege.ALTER);
    for (Alteration clause : statement.clauses()) {
      if (clause instanceof Alteration.Rename rename) {
        onStored(name, Privilege.DROP);
        onStored(rename.name(), Privilege.CREATE, Privilege.INSERT);
      }
    }
    references(name, statement.clauses());
  }

  private void references(TableName child, List<Alteration> clauses) {
    for (Alteration clause : clauses) {
      if (clause instanceof Alteration.AddForeignKey key) {
        Target parent =
            Target.of(key.parent().databaseOr(child.databaseOr(database)), key.parent().name());
        identity.require(Need.of(Privilege.REFERENCES, parent));
        key.parentColumns()
            .forEach(
                column ->
                    identity.require(Need.of(Privilege.REFERENCES, parent.withColumn(column))));
      }
    }
  }

  private void createView(Ddl.CreateView statement) {
    onStored(statement.name(), Privilege.CREATE_VIEW);
    if (statement.mode() != Ddl.ViewMode.CREATE) {
      onStored(statement.name(), Privilege.DROP);
    }
    AccountName definer = identity.account();
    if (statement.options().definer() != null) {
      definer = identity.resolve(statement.options().definer());
    } else if (statement.mode() == Ddl.ViewMode.ALTER
        && find(stored, statement.name()) instanceof View old) {
      definer = old.declaration().definer();
    }
    requireToActAs(definer);
  }

  /** That of a trigger waits until its table is known. */
  private void program(ProgramDdl statement) {
    String home = statement.name().databaseOr(database);
    if (statement instanceof ProgramDdl.CreateRoutine) {
      onDatabase(home, Privilege.CREATE_ROUTINE);
    } else if (statement.kind().isRoutine()) {
      identity.require(
          Need.of(
              Privilege.ALTER_ROUTINE,
              new ProgramName(statement.kind(), home, statement.name().name()).target()));
    } else if (statement.kind() == ProgramKind.EVENT) {
      onDatabase(home, Privilege.EVENT);
    }
    if (statement instanceof ProgramDdl.DefineEvent event && event.newName() != null) {
      onDatabase(event.newName().database(), Privilege.EVENT);
    }
    Ddl.Account definer = statement.definer();
    if (definer != null) {
      requireToActAs(identity.resolve(definer));
    }
    Program old = stored.program(new ProgramName(statement.kind(), home, statement.name().name()));
    if (old != null
        && !(statement instanceof ProgramDdl.CreateRoutine)
        && !old.source().definer().equals(identity.account())) {
      identity.requireRankOf(old.source().definer());
    }
  }

  private void requireToActAs(AccountName definer) {
    if (!definer.equals(identity.account())) {
      identity.require(Need.onServer(Privilege.SUPER, Privilege.SET_ANY_DEFINER));
      identity.requireRankOf(definer);
    }
  }

  /** A view's text takes SHOW VIEW, and a table's some privilege on all of it. */
  public void requireToShow(TableName name, boolean onlyView) {
    Relation shown = find(onlyView ? stored : schema, name);
    if (shown instanceof View) {
      onStored(name, Privilege.SELECT, Privilege.SHOW_VIEW);
    } else if (!(shown instanceof Table table && table.isTemporary())
        && Need.ANY_ON_TABLE.stream().noneMatch(any -> identity.rights().has(any, target(name)))) {
      throw identity.refusal(new Need(Need.ANY_ON_TABLE, "SHOW", target(name), null, null));
    }
  }

  public void requireToDescribe(TableName name) {
    if (!isTemporary(name)) {
      identity.require(new Need(Need.ANY_ON_TABLE, "SELECT", target(name), null, null));
    }
  }

  public void requireToLock(TableName name) {
    if (!isTemporary(name)) {
      onDatabase(name.database(), Privilege.LOCK_TABLES);
    }
  }

  /** Whoever a view runs as must be allowed to lock what it reads. */
  public void requireToLockThroughViews(List<Need> toRead) {
    for (Need read : toRead) {
      if (read.within() != null) {
        identity.require(
            new Need(
                Set.of(Privilege.LOCK_TABLES),
                Privilege.LOCK_TABLES.sqlName(),
                Target.of(read.target().database()),
                read.within(),
                read.definer()));
      }
    }
  }

  private void onDatabase(@Nullable String name, Privilege privilege) {
    identity.require(Need.of(privilege, Target.of(new TableName(name, "").databaseOr(database))));
  }

  private void on(TableName name, Privilege privilege) {
    if (!isTemporary(name)) {
      onStored(name, privilege);
    }
  }

  /** A privilege on some columns will not do. */
  private void onStored(TableName name, Privilege... privileges) {
    for (Privilege privilege : privileges) {
      if (!identity.rights().has(privilege, target(name))) {
        throw identity.refusal(Need.of(privilege, target(name)));
      }
    }
  }

  private Target target(TableName name) {
    return Target.of(name.databaseOr(database), name.name());
  }

  private @Nullable Relation find(Schema in, TableName name) {
    return in.relation(name.databaseOr(database), name.name());
  }

  private boolean isTemporary(TableName name) {
    return find(schema, name) instanceof Table table && table.isTemporary();
  }
}
