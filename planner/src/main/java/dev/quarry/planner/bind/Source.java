package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.Expression;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a FROM clause, as a statement that writes or locks its rows sees it.
 *
 * @param relation null for a derived table or a common table expression
 * @param rows for a merged view, all columns of the tables beneath it, and fields that are
 *     expressions of those
 * @param merged null unless it is a view that is read as the tables beneath it
 */
record Source(String alias, @Nullable Relation relation, BoundQuery rows, @Nullable Merged merged) {
  /**
   * The inside of a merged view.
   *
   * @param filtered the node of the view's plan that gives the rows which pass all its conditions
   * @param writable false if the view's own query rules out every write
   */
  record Merged(List<Source> parts, LogicalPlan filtered, boolean writable) {}

  /** The tables, and the queries that were not merged, which it is made of. */
  List<Source> leaves() {
    return merged == null
        ? List.of(this)
        : merged.parts.stream().flatMap(part -> part.leaves().stream()).toList();
  }

  boolean isJoin() {
    return merged != null && leaves().size() > 1;
  }

  boolean isTable() {
    return relation instanceof Table table && !table.isSystem();
  }

  /** For a table only. */
  LogicalScan scan() {
    return (LogicalScan) rows.plan();
  }

  boolean isUpdatable() {
    return merged == null
        ? isTable()
        : merged.writable && Lists.anyMatch(merged.parts, Source::isUpdatable);
  }

  boolean isInsertable() {
    return merged == null
        ? isTable()
        : merged.writable && Lists.allMatch(merged.parts, Source::isInsertable);
  }

  /** The table whose column one of its fields shows unchanged, for a statement that writes it. */
  Source tableOf(Field field, String verb) {
    for (Source leaf : leaves()) {
      if (leaf.rows.plan().output().contains(field.target())) {
        if (!leaf.isTable()) {
          throw new SqlException(ErrorCode.NON_UPDATABLE_TABLE, alias, verb);
        }
        return leaf;
      }
    }
    throw new SqlException(ErrorCode.COLUMN_NOT_UPDATABLE, field.name());
  }

  /** An error whose message names the view. */
  SqlException error(ErrorCode code) {
    Relation view = requireNonNull(relation);
    return new SqlException(code, view.database(), view.name());
  }

  /** Notes what it takes to write one of its tables, in it and in each view on the way down. */
  void needOnTable(Privilege privilege, Source table) {
    guardsDownTo(table, field -> true).forEach(guard -> guard.needOnTable(privilege));
  }

  /** The same for one of that table's columns. */
  void needOnColumn(Privilege privilege, Source table, Expression column) {
    guardsDownTo(table, field -> field.target().equals(column))
        .forEach(guard -> guard.needOnColumn(privilege));
  }

  private Stream<Needs.Guard> guardsDownTo(Source table, Predicate<Field> wanted) {
    return Stream.concat(
        rows.fields().stream().filter(wanted).map(Field::guard).filter(Objects::nonNull),
        merged == null
            ? Stream.empty()
            : merged.parts.stream()
                .filter(part -> Lists.anyMatch(part.leaves(), leaf -> leaf == table))
                .flatMap(part -> part.guardsDownTo(table, wanted)));
  }
}
