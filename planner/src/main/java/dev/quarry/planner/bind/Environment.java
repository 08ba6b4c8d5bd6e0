package dev.quarry.planner.bind;

import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a query inherits from its place in the statement.
 *
 * @param database where unqualified table names are looked up
 * @param commonTables the innermost common table expression in scope
 * @param outer the nearest block whose columns it may read
 * @param freesLiterals false in a view, and in text that becomes a label
 * @param insideWrite whether it is a subquery of a write, and so may not read the {@link Targets}
 */
record Environment(
    Binding binding,
    @Nullable String database,
    @Nullable CommonTable commonTables,
    @Nullable QueryBlock outer,
    boolean freesLiterals,
    boolean insideWrite) {
  /** A definition, and the environment that it was written in, which holds the earlier ones. */
  record CommonTable(
      Query.CommonTable definition, Environment environment, @Nullable RecursionBinder self) {}

  static Environment of(Binding binding, @Nullable String database, boolean freesLiterals) {
    return new Environment(binding, database, null, null, freesLiterals, false);
  }

  Environment with(List<Query.CommonTable> definitions) {
    Environment result = this;
    Set<String> names = new HashSet<>();
    for (Query.CommonTable definition : definitions) {
      if (!names.add(definition.name())) {
        throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, definition.name());
      }
      CommonTable table = new CommonTable(definition, result.insideWrite(false), null);
      result = new Environment(binding, database, table, outer, freesLiterals, insideWrite);
    }
    return result;
  }

  /** Inside a recursive definition, where its own name stands for the last round's rows. */
  Environment withSelf(Query.CommonTable definition, RecursionBinder self) {
    return new Environment(
        binding,
        database,
        new CommonTable(definition, this, self),
        outer,
        freesLiterals,
        insideWrite);
  }

  Environment inside(QueryBlock block, boolean stillFrees) {
    return new Environment(binding, database, commonTables, block, stillFrees, insideWrite);
  }

  Environment insideWrite(boolean inside) {
    return new Environment(binding, database, commonTables, outer, freesLiterals, inside);
  }

  @Nullable CommonTable commonTable(TableName name) {
    CommonTable table = name.database() == null ? commonTables : null;
    while (table != null && !table.definition.name().equals(name.name())) {
      table = table.environment.commonTables;
    }
    return table;
  }
}
