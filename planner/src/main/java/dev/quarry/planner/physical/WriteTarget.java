package dev.quarry.planner.physical;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table that a statement writes.
 *
 * @param rules those of the table, and of each that a cascade from it can reach
 * @param undefaulted columns that have no default and are left to it, which the write must report
 * @param view null unless it is written through a view
 */
public record WriteTarget(
    Table table, Map<Table, TableRules> rules, List<Column> undefaulted, @Nullable ViewRules view) {
  public WriteTarget(Table table, Map<Table, TableRules> rules, List<Column> undefaulted) {
    this(table, rules, undefaulted, null);
  }

  public WriteTarget through(@Nullable ViewRules viewRules) {
    return new WriteTarget(table, rules, undefaulted, viewRules);
  }

  public TableRules rulesOf(Table reached) {
    return requireNonNull(rules.get(reached));
  }
}
