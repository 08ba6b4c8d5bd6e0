package dev.quarry.engine.ddl.program;

import static java.util.Objects.requireNonNullElse;

import dev.quarry.catalog.SchemaChange;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.schema.Database;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.engine.ddl.table.ColumnTypes;
import dev.quarry.expression.Warning;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER and DROP of procedures and functions. */
final class RoutineDefinitions {
  private static final int MAX_COMMENT_LENGTH = 65_535;
  private static final Set<Privilege> OF_CREATOR =
      Set.of(Privilege.EXECUTE, Privilege.ALTER_ROUTINE);

  private final ProgramDefinitions programs;
  private final DdlContext context;
  private final Identity identity;

  RoutineDefinitions(ProgramDefinitions programs) {
    this.programs = programs;
    context = programs.context;
    identity = programs.identity;
  }

  void run(ProgramDdl statement) {
    Names.check(statement.name().name(), ErrorCode.WRONG_ROUTINE_NAME);
    ProgramName name = programs.nameOf(statement.kind(), statement.name());
    try (SchemaChange change = programs.claim(name)) {
      if (statement instanceof ProgramDdl.CreateRoutine create) {
        create(create, name, change);
      } else if (!(change.schema().program(name) instanceof Routine old)) {
        programs.failUnless(
            statement instanceof ProgramDdl.Drop drop && drop.ifExists(),
            new SqlException(
                ErrorCode.DOES_NOT_EXIST, name.kind(), context.label(statement.name())));
      } else if (statement instanceof ProgramDdl.AlterRoutine alter) {
        change.put(
            new Routine(
                old.database(),
                old.name(),
                old.source().alteredAt(programs.now()),
                old.parameters(),
                old.parameterCount(),
                old.returns(),
                traits(alter.characteristics(), old.traits(), old.name())));
        change.commit();
      } else {
        // First, so that no crash leaves them to a later routine of that name.
        identity.revokeFromAll(List.of(name.target()));
        change.remove(old);
        change.commit();
      }
    }
  }

  private void create(ProgramDdl.CreateRoutine statement, ProgramName name, SchemaChange change) {
    String spelling = statement.name().name();
    Database database = context.databaseOf(change.schema(), statement.name());
    Body body = statement.body();
    ProgramDefinitions.check(body, null, database);
    SqlType returns =
        statement.returns() == null
            ? null
            : ColumnTypes.ofVariable("", statement.returns(), database.collation());
    Routine.Traits traits = traits(statement.characteristics(), Routine.Traits.DEFAULT, spelling);
    if (returns != null && Functions.isBuiltIn(name.name())) {
      context.evaluation().report(Warning.Level.NOTE, ErrorCode.NAME_OF_NATIVE_FUNCTION, spelling);
    }
    if (change.schema().program(name) != null) {
      programs.failUnless(
          statement.ifNotExists(),
          new SqlException(ErrorCode.ROUTINE_EXISTS, name.kind(), spelling));
      return;
    }
    int parameterCount =
        Lists.filter(body.variables(), variable -> variable.role().isParameter()).size();
    change.put(
        new Routine(
            database.name(),
            spelling,
            programs.source(body.text(), statement.definer(), database),
            statement.parameters(),
            parameterCount,
            returns,
            traits));
    change.commit();
    identity.grantToSelf(OF_CREATOR, name.target());
  }

  private static Routine.Traits traits(
      ProgramDdl.Characteristics written, Routine.Traits old, String name) {
    String comment = requireNonNullElse(written.comment(), old.comment());
    if (comment.length() > MAX_COMMENT_LENGTH) {
      throw new SqlException(ErrorCode.ROUTINE_TOO_LONG, name);
    }
    if (comment.codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
      throw new SqlException(ErrorCode.COMMENT_NOT_UTF8MB3, name);
    }
    return new Routine.Traits(
        comment,
        written.deterministic() || old.deterministic(),
        requireNonNullElse(written.dataAccess(), old.dataAccess()),
        requireNonNullElse(written.runsAsInvoker(), old.runsAsInvoker()));
  }
}
