package dev.quarry.engine.ddl.program;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.Lists;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;

/** CREATE and DROP of triggers. Each gives the table a new version, so that no plan outlives it. */
public final class TriggerDefinitions {
  private final ProgramDefinitions programs;
  private final DdlContext context;

  TriggerDefinitions(ProgramDefinitions programs) {
    this.programs = programs;
    context = programs.context;
  }

  /** Has a table's triggers follow it to its new name, which must be in the same database. */
  public static void follow(Table table, SchemaName newName, SchemaChange change) {
    for (Trigger trigger : change.schema().triggersOf(table)) {
      if (!newName.database().equals(table.database())) {
        throw new SqlException(ErrorCode.TRIGGER_IN_WRONG_DATABASE);
      }
      change.put(trigger.movedTo(requireNonNull(newName.relation()), trigger.order()));
    }
  }

  void run(ProgramDdl statement) {
    ProgramName name = programs.nameOf(ProgramKind.TRIGGER, statement.name());
    if (statement instanceof ProgramDdl.CreateTrigger create) {
      create(create, name);
    } else {
      drop(name, ((ProgramDdl.Drop) statement).ifExists());
    }
  }

  private SchemaChange claim(ProgramName trigger, String table) {
    programs.identity.require(Need.of(Privilege.TRIGGER, Target.of(trigger.database(), table)));
    return context.claim(
        List.of(new SchemaName(trigger.database(), table)),
        List.of(ProgramDefinitions.lockName(trigger)));
  }

  private void create(ProgramDdl.CreateTrigger statement, ProgramName name) {
    Names.check(statement.name().name(), ErrorCode.WRONG_ROUTINE_NAME);
    TableName on =
        new TableName(statement.table().databaseOr(name.database()), statement.table().name());
    if (context.systemDatabases().contains(on.databaseOr(null))) {
      throw new SqlException(ErrorCode.TRIGGER_ON_SYSTEM_TABLE);
    }
    if (!name.database().equals(on.database())) {
      throw new SqlException(ErrorCode.TRIGGER_IN_WRONG_DATABASE);
    }
    if (context.isTaken(context.catalog().schema(), on, true)) {
      throw new SqlException(ErrorCode.TRIGGER_ON_TEMPORARY_TABLE, on.name());
    }
    try (SchemaChange change = claim(name, on.name())) {
      Table table = context.table(change.schema(), on);
      if (change.schema().program(name) instanceof Trigger old) {
        programs.failUnless(
            statement.ifNotExists() && old.table().equals(table.name()),
            !statement.ifNotExists()
                ? new SqlException(ErrorCode.TRIGGER_EXISTS)
                : old.table().equals(table.name())
                    ? new SqlException(
                        ErrorCode.TRIGGER_EXISTS_ON_TABLE, old.name(), old.database(), old.table())
                    : new SqlException(
                        ErrorCode.TRIGGER_EXISTS_ELSEWHERE, old.database(), old.name()));
        return;
      }
      Database database = context.databaseOf(change.schema(), on);
      ProgramDefinitions.check(statement.body(), table, database);
      List<Trigger> inOrder =
          new ArrayList<>(
              Lists.filter(
                  change.schema().triggersOf(table), other -> other.time() == statement.time()));
      inOrder.add(
          placeAmong(inOrder, statement),
          new Trigger(
              database.name(),
              statement.name().name(),
              programs.source(statement.body().text(), statement.definer(), database),
              table.name(),
              statement.time(),
              0));
      for (int i = 0; i < inOrder.size(); i++) {
        change.put(inOrder.get(i).movedTo(table.name(), i));
      }
      change.put(table);
      change.commit();
    }
  }

  private static int placeAmong(List<Trigger> others, ProgramDdl.CreateTrigger statement) {
    String neighbour = statement.neighbour();
    if (neighbour == null) {
      return others.size();
    }
    for (int i = 0; i < others.size(); i++) {
      if (others
          .get(i)
          .fullName()
          .equals(new ProgramName(ProgramKind.TRIGGER, others.get(i).database(), neighbour))) {
        return statement.precedes() ? i : i + 1;
      }
    }
    throw new SqlException(ErrorCode.NO_REFERENCED_TRIGGER, neighbour);
  }

  private void drop(ProgramName name, boolean ifExists) {
    // Its table may be renamed during the wait.
    while (context.catalog().schema().program(name) instanceof Trigger seen) {
      try (SchemaChange change = claim(name, seen.table())) {
        if (change.schema().program(name) == seen) {
          change.remove(seen);
          change.put(requireNonNull(change.schema().relation(name.database(), seen.table())));
          change.commit();
          return;
        }
      }
    }
    programs.failUnless(
        ifExists,
        context.catalog().schema().database(name.database()) == null
            ? new SqlException(ErrorCode.BAD_DATABASE, name.database())
            : new SqlException(ErrorCode.NO_SUCH_TRIGGER));
  }
}
