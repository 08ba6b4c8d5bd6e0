package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Dml;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.Planner;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries out ALTER TABLE ... ORDER BY, by inserting the rows anew while nobody else may use the
 * table.
 */
final class RowOrdering {
  private RowOrdering() {}

  /**
   * The keys to sort by: none if there is no such clause, or if a key of the table orders its rows.
   */
  static List<Query.Order> keys(List<Alteration> clauses, Table defined, DdlContext context) {
    List<Query.Order> keys =
        TableClauses.only(Alteration.OrderBy.class, clauses).stream()
            .flatMap(clause -> clause.keys().stream())
            .toList();
    if (keys.isEmpty() || defined.hasRowId()) {
      return keys;
    }
    context
        .evaluation()
        .report(
            Warning.Level.WARNING,
            ErrorCode.UNKNOWN_ERROR,
            "ORDER BY ignored as there is a user-defined clustered index in the table '"
                + defined.name()
                + "'");
    return List.of();
  }

  /**
   * Fills a version of a table that has new storage, and returns the count of rows.
   *
   * @param converts whether any column changes its type
   */
  static long fill(
      Table table, Table old, List<Query.Order> keys, boolean converts, DdlContext context) {
    // An INSERT would convert values in its own way, draw ids for zeros, and look for parents too
    // early.
    if (converts
        || table.autoIncrementColumn() != null
        || table.foreignKeys().stream()
            .anyMatch(key -> key.parent().equals(SchemaName.of(table)))) {
      throw SqlException.notSupported(
          "ORDER BY with a change of type, an AUTO_INCREMENT column or a key to the table itself");
    }
    List<Expr.Name> columns = new ArrayList<>();
    List<Query.Item> values = new ArrayList<>();
    for (Column column : table.columns()) {
      Column before = TableRewrite.counterpart(column, old);
      if (before != null && column.generation() == null) {
        columns.add(new Expr.Name(null, null, column.name()));
        values.add(new Query.Value(new Expr.Name(null, null, before.name()), null, ""));
      } else if (column.generation() == null && column.defaultSql() == null && !column.nullable()) {
        throw SqlException.notSupported("ORDER BY with a new NOT NULL column that has no default");
      }
    }
    TableName name = new TableName(old.database(), old.name());
    Query rows =
        Query.Select.of(values, new TableReference.Named(name, null)).withEnding(keys, null, null);
    Dml.Insert insert = new Dml.Insert(name, columns, rows, false, false);
    // The order tells of the keys' values, and of no others.
    for (Query.Order key : old.isTemporary() ? List.<Query.Order>of() : keys) {
      Target read = new Target(old.database(), old.name(), ((Expr.Name) key.expression()).column());
      context.planning().authorize(Need.of(Privilege.SELECT, read));
    }
    PlanningContext planning =
        context.session().planningWithoutPrivileges(context.catalog().schema());
    return context.session().fill(table, Planner.planFill(table, insert, planning));
  }
}
