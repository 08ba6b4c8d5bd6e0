package dev.quarry.engine.program;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.table.ColumnTypes;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Body;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program's parsed body, with the types of its variables.
 *
 * @param repeatable see {@link Repeatability}
 */
public record ProgramCode(Program program, Body body, List<SqlType> types, boolean repeatable) {
  public static ProgramCode parse(Program program, @Nullable Table table, boolean lowerCaseNames) {
    Program.Source source = program.source();
    Body body =
        Parser.parseProgram(
            program.kind(),
            program instanceof Trigger trigger ? trigger.time() : null,
            program instanceof Routine routine ? routine.parameters() : "",
            source.body(),
            ParserOptions.of(SqlMode.parse(source.sqlMode()))
                .withClient(source.clientSet())
                .withLowerCaseNames(lowerCaseNames));
    return new ProgramCode(
        program,
        body,
        typesOf(body, table, source.databaseCollation()),
        Repeatability.holdsFor(body.root()));
  }

  /**
   * Fails if a type is wrong, or if a trigger names a column that its table lacks.
   *
   * @param table null unless it is a trigger
   */
  public static List<SqlType> typesOf(Body body, @Nullable Table table, Collation inherited) {
    return Lists.map(
        body.variables(),
        variable -> {
          if (variable.type() != null) {
            return ColumnTypes.ofVariable(variable.name(), variable.type(), inherited);
          }
          Column column = requireNonNull(table).column(variable.name());
          if (column == null) {
            throw new SqlException(ErrorCode.BAD_FIELD, variable.name(), variable.role());
          }
          return column.type();
        });
  }

  /** What its definer must be allowed for it to start. */
  public List<Need> definerNeeds() {
    if (program instanceof Trigger trigger) {
      Target table = Target.of(program.database(), trigger.table());
      List<Need> needs = new ArrayList<>(List.of(Need.of(Privilege.TRIGGER, table)));
      body.readFields()
          .forEach(
              slot ->
                  needs.add(
                      Need.of(
                          Privilege.SELECT, table.withColumn(body.variables().get(slot).name()))));
      body.assignedFields()
          .forEach(
              slot ->
                  needs.add(
                      Need.of(
                          Privilege.UPDATE, table.withColumn(body.variables().get(slot).name()))));
      return needs;
    }
    return List.of(
        program instanceof Routine
            ? Need.of(Privilege.EXECUTE, program.fullName().target())
            : Need.of(Privilege.EVENT, Target.of(program.database())));
  }
}
