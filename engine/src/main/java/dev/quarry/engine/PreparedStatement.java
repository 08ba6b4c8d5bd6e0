package dev.quarry.engine;

import dev.quarry.parser.ParsedStatement;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Parameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with {@code ?} markers, parsed once. It belongs to the session that prepared it. */
public final class PreparedStatement {
  final ParsedStatement parsed;

  /** Names in it keep meaning what they meant when it was prepared. */
  final @Nullable String database;

  final StatementText text;
  final long bytesToRun;
  final StatementPlans plans;
  final Arguments arguments;

  /** Whether it is a CALL that has not returned. */
  boolean running;

  private final List<SqlType> parameterTypes;
  private final List<ResultColumn> columns;

  PreparedStatement(
      ParsedStatement parsed,
      @Nullable String database,
      StatementText text,
      Parameters parameters,
      List<SqlType> parameterTypes,
      List<ResultColumn> columns,
      long bytesToRun) {
    this.bytesToRun = bytesToRun;
    this.parsed = parsed;
    this.parameterTypes = parameterTypes;
    this.database = database;
    this.text = text;
    plans = new StatementPlans(text);
    arguments = () -> parameters;
    this.columns = columns;
  }

  /** To be filled before each execution. A NULL must be given the type NULL. */
  public Parameters parameters() {
    return arguments.parameters();
  }

  /** The result's columns as far as they are known without the parameters. */
  public List<ResultColumn> columns() {
    return columns;
  }

  /** The types that their places in the statement suggest. */
  public List<SqlType> parameterTypes() {
    return parameterTypes;
  }
}
