package dev.quarry.engine;

import dev.quarry.parser.ast.Statement;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Parameters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with {@code ?} markers, parsed once. It belongs to the session that prepared it. */
public final class PreparedStatement {
  final Statement statement;

  /** Names in it keep meaning what they meant when it was prepared. */
  final @Nullable String database;

  final StatementText text;
  final StatementPlans plans;
  final Arguments arguments;
  private final List<ResultColumn> columns;

  PreparedStatement(
      Statement statement,
      @Nullable String database,
      StatementText text,
      Parameters parameters,
      List<ResultColumn> columns) {
    this.statement = statement;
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
}
