package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.Map;

/** The tables that a statement writes, which its subqueries may not read. */
final class Targets {
  /** The table or view that the statement names in order to write a table. */
  private record Target(Source named, String verb) {}

  private final Map<Table, Target> byTable = new HashMap<>();

  void add(Table table, Source named, String verb) {
    byTable.putIfAbsent(table, new Target(named, verb));
  }

  /** Fails if the table is a target. A subquery reads it as {@code read}: itself, or a view. */
  void checkReadable(Table table, Relation read) {
    Target target = byTable.get(table);
    if (target == null) {
      return;
    }
    String alias = target.named.alias();
    throw read.equals(target.named.relation())
        ? new SqlException(ErrorCode.UPDATE_TABLE_USED, alias)
        : new SqlException(
            ErrorCode.VIEW_PREVENTS_UPDATE,
            read instanceof View ? read.name() : alias,
            target.verb,
            alias);
  }
}
