package dev.quarry.planner;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.typing.FunctionSettings;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileTable;
import dev.quarry.kv.Isolation;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the planner needs to know of the database and the connection, for one statement. */
public interface PlanningContext {
  Schema schema();

  /** The current database, if one has been selected. */
  @Nullable String database();

  /** A table whose rows the engine computes. It is looked for before the schema's tables. */
  @Nullable Table systemTable(String database, String name);

  /** Throws unless the need is met. */
  void authorize(Need need);

  /**
   * Told of a table that the statement names and that does not exist. It may throw another error
   * for it.
   */
  default void noteMissing(SchemaName table) {}

  /** Called as binding goes on. It may have the statement start again on another thread. */
  void pace(boolean longWorkFollows);

  TableStatistics statistics(Table table);

  boolean isEnabled(Optimization optimization);

  /** The level that the statement will run at. */
  Isolation isolation();

  /** The collation of string literals. */
  Collation connectionCollation();

  FunctionSettings functionSettings();

  /** Whether {@code sql_mode} has that part. */
  boolean has(SqlMode mode);

  /**
   * What a {@code ?} stands for: a {@link Parameter} for a plan that is blind to the value, or a
   * {@link Constant} for a plan that is made for that value alone.
   */
  Expression marker(int index);

  /**
   * A variable of the stored program that the statement is in, as {@link #marker} would give it.
   */
  default Expression variable(int slot) {
    return marker(slot);
  }

  /** What a parameter now is, for a plan that will then not be cached. */
  Constant valueOf(Parameter parameter);

  /**
   * The parameter that may stand for the literal at a position of a text statement, or null to keep
   * the literal. {@link PlannedStatement#freeLiterals} tells which were taken.
   */
  @Nullable Parameter parameterForLiteral(int position);

  /** The value of {@code @@name}. */
  Expression systemVariable(VariableScope scope, String name);

  /** The value of {@code @name}. */
  Expression userVariable(String name);

  /** A function of the connection's state, such as DATABASE(), or null for any other name. */
  @Nullable Expression sessionFunction(String name, List<Expression> arguments);

  /** Finds the columns of a file, if the connection may read it. */
  default FileTable file(FileRequest request) {
    throw SqlException.notSupported("FILE() here");
  }

  /** The schema without the connection's temporary tables. */
  default Schema sharedSchema() {
    return schema();
  }

  /**
   * The partitions that a choice comes to, if its ranges hold only constants. Any more may be
   * returned.
   */
  default List<Partition> prune(PartitionChoice choice) {
    return choice.partitions();
  }

  /** From this many rows on, an input counts as large. */
  int largeScanRows();

  /** Whether a locking read can keep new keys out of what it has read. */
  default boolean locksRanges() {
    return true;
  }

  /** Whether each seek in a table is a trip over the network. */
  default boolean hasDistantStore() {
    return false;
  }
}
