package dev.quarry.engine.system;

import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Rights;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.executor.SystemRows;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One reading of a system table. It finds the objects that the query may want, and takes their
 * rows.
 */
final class Reading {
  /** What every column named after a catalog holds. */
  static final String CATALOG = "def";

  final SystemView view;
  final Schema schema;
  final TextRows rows;

  private final SystemTables system;
  private final Rights rights;
  private final Map<String, NameFilter> filters = new HashMap<>();

  Reading(
      SystemTables system, SystemView view, Map<Column, SystemRows.Wanted> wanted, TextRows rows) {
    this.system = system;
    this.view = view;
    this.rows = rows;
    rights = view.identity().rights();
    schema = view.catalog().schema();
    wanted.forEach(
        (column, names) ->
            filters.put(
                column.name(),
                new NameFilter(names, column.type().collation().isCaseInsensitive())));
  }

  /** The filter on the first of these columns that has one. */
  private NameFilter filter(String... columns) {
    return Stream.of(columns)
        .map(filters::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(NameFilter.ANY);
  }

  private NameFilter databaseNames() {
    return filter("TABLE_SCHEMA", "CONSTRAINT_SCHEMA", "SCHEMA_NAME");
  }

  /** The stored databases, and the system's own. */
  Stream<Database> allDatabases() {
    NameFilter names = databaseNames();
    return Stream.concat(
            system.databases().stream().filter(database -> names.admits(database.name())),
            names.find(schema.databases()))
        .filter(
            database ->
                rights.has(Privilege.SHOW_DATABASES, Target.SERVER)
                    || rights.sees(Target.of(database.name())));
  }

  /** The stored tables and views. */
  Stream<Relation> relations() {
    return relations(databaseNames(), filter("TABLE_NAME"));
  }

  /** For a table in which those columns have other names. */
  Stream<Relation> relations(String databaseColumn, String nameColumn) {
    return relations(filter(databaseColumn), filter(nameColumn));
  }

  private Stream<Relation> relations(NameFilter databases, NameFilter names) {
    return databases
        .find(schema.databases())
        .flatMap(database -> names.find(database.relations()))
        .filter(this::isVisible);
  }

  private boolean isVisible(Relation relation) {
    return rights.sees(Target.of(relation.database(), relation.name()));
  }

  /** Those that the session has on a column, as COLUMNS lists them. */
  String privilegesOn(Relation relation, Column column) {
    Target target = new Target(relation.database(), relation.name(), column.name());
    return Privilege.allAt(Target.Level.COLUMN).stream()
        .filter(
            privilege ->
                (relation instanceof Table table && table.isTemporary())
                    || rights.has(privilege, target))
        .map(privilege -> privilege.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(","));
  }

  boolean maySeeQueryOf(View view) {
    return view.declaration().definer().equals(this.view.identity().account())
        || Stream.of(Privilege.SELECT, Privilege.SHOW_VIEW)
            .allMatch(privilege -> rights.has(privilege, Target.of(view.database(), view.name())));
  }

  /** The routines or events that the session may know of. */
  <T extends Program> Stream<T> programs(String databaseColumn, Class<T> kind) {
    return filter(databaseColumn)
        .find(schema.databases())
        .flatMap(database -> database.programs().all().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .filter(view.identity()::sees);
  }

  /** The triggers of each table on which the session may have any. */
  Stream<List<Trigger>> triggers() {
    return filter("EVENT_OBJECT_SCHEMA", "TRIGGER_SCHEMA")
        .find(schema.databases())
        .flatMap(database -> filter("EVENT_OBJECT_TABLE").find(database.programs().triggers()))
        .filter(triggers -> view.identity().sees(triggers.get(0)));
  }

  /** The system tables too. */
  Stream<Relation> allRelations() {
    NameFilter databases = databaseNames();
    NameFilter names = filter("TABLE_NAME");
    return Stream.concat(
        system.databases().stream()
            .filter(database -> databases.admits(database.name()))
            .flatMap(database -> database.relations().values().stream())
            .filter(table -> names.admits(table.name()) && isVisible(table)),
        relations());
  }

  /** The stored tables, found by their names or else by the parents of their foreign keys. */
  Stream<Table> tables() {
    return tablesMentioning(filter("REFERENCED_TABLE_NAME"), Database::childrenOf);
  }

  /** For a table that lists only checks or foreign keys, whose names lead to their tables. */
  Stream<Table> tablesByConstraint() {
    NameFilter constraints = filter("CONSTRAINT_NAME");
    return constraints.listed() == null
        ? tables()
        : tablesMentioning(constraints, Database::tablesWithConstraint);
  }

  private Stream<Table> tablesMentioning(
      NameFilter mentioned, BiFunction<Database, String, List<Table>> finder) {
    Set<String> names = mentioned.listed();
    if (names == null || filter("TABLE_NAME").listed() != null) {
      return relations().filter(Table.class::isInstance).map(Table.class::cast);
    }
    return databaseNames()
        .find(schema.databases())
        .flatMap(database -> names.stream().flatMap(name -> finder.apply(database, name).stream()))
        .filter(this::isVisible)
        .distinct();
  }
}
