package dev.quarry.parser;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.ProgramDdl;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/** Parses CREATE, ALTER and DROP of procedures, functions, triggers and events. */
final class ProgramParser {
  private final Parser parser;
  private final Tokens tokens;
  private final Ddl.@Nullable Account definer;

  ProgramParser(Parser parser, Ddl.@Nullable Account definer) {
    this.parser = parser;
    this.definer = definer;
    tokens = parser.tokens;
  }

  static boolean atKind(Tokens tokens) {
    return tokens.atAny("PROCEDURE", "FUNCTION", "TRIGGER", "EVENT");
  }

  /** Reads from the kind of program on. */
  ProgramDdl statement(String verb) {
    boolean alters = verb.equals("ALTER");
    tokens.require(!alters || tokens.at("EVENT") || (definer == null && !tokens.at("TRIGGER")));
    ProgramKind kind = ProgramKind.valueOf(tokens.nextWord());
    boolean creates = verb.equals("CREATE");
    if (parser.program != null && kind != ProgramKind.EVENT && (creates || kind.isRoutine())) {
      throw new SqlException(
          creates ? ErrorCode.NESTED_PROGRAM_CREATION : ErrorCode.NESTED_ROUTINE_CHANGE, kind);
    }
    if (!creates && !alters) {
      boolean ifExists = tokens.accept("IF", "EXISTS");
      return new ProgramDdl.Drop(kind, tokens.programName(), ifExists);
    }
    boolean ifNotExists = creates && tokens.acceptIfNotExists();
    TableName name = tokens.programName();
    return switch (kind) {
      case EVENT -> event(name, alters, ifNotExists);
      case TRIGGER -> trigger(name, ifNotExists);
      default ->
          alters
              ? new ProgramDdl.AlterRoutine(kind, name, characteristics(false))
              : routine(kind, name, ifNotExists);
    };
  }

  private ProgramDdl routine(ProgramKind kind, TableName name, boolean ifNotExists) {
    tokens.refuse("loadable functions", "RETURNS");
    if (kind == ProgramKind.FUNCTION
        && name.name().matches("(?i)approx_count_distinct|median|percentile_cont")) {
      // Its calls would be read as those of an aggregate that MySQL lacks.
      throw SqlException.notSupported("a stored function named " + name.name());
    }
    BodyParser program = new BodyParser(parser, kind, null);
    String parameters = tokens.textOf(program::parameters);
    DataType returns = null;
    if (kind == ProgramKind.FUNCTION) {
      tokens.expect("RETURNS");
      returns = program.type("");
    }
    ProgramDdl.Characteristics characteristics = characteristics(true);
    Body body = program.body();
    if (kind == ProgramKind.FUNCTION && !program.hasReturn()) {
      throw new SqlException(ErrorCode.NO_RETURN, name.name());
    }
    return new ProgramDdl.CreateRoutine(
        kind,
        name,
        definer,
        ifNotExists,
        parameters.substring(1, parameters.length() - 1),
        returns,
        characteristics,
        body);
  }

  private ProgramDdl.Characteristics characteristics(boolean creates) {
    String comment = null;
    boolean deterministic = false;
    String dataAccess = null;
    Boolean runsAsInvoker = null;
    while (!tokens.peek(1).isSymbol(':')) {
      if (tokens.accept("COMMENT")) {
        comment = tokens.string();
      } else if (tokens.accept("LANGUAGE")) {
        tokens.refuse("routines in other languages than SQL", "JAVASCRIPT");
        tokens.expect("SQL");
      } else if (creates && tokens.atAny("NOT", "DETERMINISTIC")) {
        deterministic = !tokens.accept("NOT");
        tokens.expect("DETERMINISTIC");
      } else if (tokens.atAny("CONTAINS", "NO")) {
        dataAccess = tokens.nextWord() + " SQL";
        tokens.expect("SQL");
      } else if (tokens.atAny("READS", "MODIFIES")) {
        dataAccess = tokens.nextWord() + " SQL DATA";
        tokens.expect("SQL", "DATA");
      } else if (tokens.accept("SQL", "SECURITY")) {
        runsAsInvoker = tokens.at("INVOKER");
        tokens.require(tokens.acceptAny("INVOKER", "DEFINER"));
      } else {
        break;
      }
    }
    return new ProgramDdl.Characteristics(comment, deterministic, dataAccess, runsAsInvoker);
  }

  private ProgramDdl trigger(TableName name, boolean ifNotExists) {
    tokens.require(tokens.atAny("BEFORE", "AFTER"));
    String timing = tokens.nextWord();
    tokens.require(tokens.atAny("INSERT", "UPDATE", "DELETE"));
    TriggerTime time = TriggerTime.valueOf(timing + "_" + tokens.nextWord());
    tokens.expect("ON");
    TableName table = tokens.tableName();
    tokens.expect("FOR", "EACH", "ROW");
    boolean precedes = tokens.at("PRECEDES");
    String neighbour = null;
    if (tokens.acceptAny("FOLLOWS", "PRECEDES")) {
      neighbour = tokens.kind() == TokenKind.STRING ? tokens.string() : tokens.name();
    }
    return new ProgramDdl.CreateTrigger(
        name,
        definer,
        ifNotExists,
        time,
        table,
        neighbour,
        precedes,
        new BodyParser(parser, ProgramKind.TRIGGER, time).body());
  }

  private ProgramDdl event(TableName name, boolean alters, boolean ifNotExists) {
    tokens.require(!tokens.atStatementEnd());
    ProgramDdl.Schedule schedule = tokens.accept("ON", "SCHEDULE") ? schedule() : null;
    tokens.require(alters || schedule != null);
    Boolean preserved = null;
    if (tokens.accept("ON", "COMPLETION")) {
      preserved = !tokens.accept("NOT");
      tokens.expect("PRESERVE");
    }
    TableName newName = alters && tokens.accept("RENAME", "TO") ? tokens.programName() : null;
    String status = tokens.atAny("ENABLE", "DISABLE") ? tokens.nextWord() + "D" : null;
    if ("DISABLED".equals(status) && tokens.accept("ON")) {
      tokens.require(tokens.acceptAny("REPLICA", "SLAVE"));
      status = "REPLICA_SIDE_DISABLED";
    }
    String comment = tokens.accept("COMMENT") ? tokens.string() : null;
    Body body = null;
    if (!alters || tokens.at("DO")) {
      tokens.expect("DO");
      if (parser.program != null) {
        throw new SqlException(ErrorCode.NESTED_EVENT);
      }
      body = new BodyParser(parser, ProgramKind.EVENT, null).body();
    }
    return new ProgramDdl.DefineEvent(
        name, definer, alters, ifNotExists, schedule, preserved, newName, status, comment, body);
  }

  private ProgramDdl.Schedule schedule() {
    ExpressionParser expressions = parser.expressions;
    if (tokens.accept("AT")) {
      return new ProgramDdl.Schedule(null, "", expressions.expression(), null);
    }
    tokens.expect("EVERY");
    return new ProgramDdl.Schedule(
        expressions.expression(),
        expressions.timeUnit(),
        expressions.after("STARTS"),
        expressions.after("ENDS"));
  }
}
