package dev.quarry.engine.system;

import static dev.quarry.engine.system.Reading.CATALOG;

import com.google.common.base.CaseFormat;
import dev.quarry.catalog.Catalog;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.StorageOption;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.planner.bind.Resolutions;
import dev.quarry.planner.bind.ViewBinder;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The tables of {@code information_schema} that list databases, tables and views. */
final class SchemaTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "SCHEMATA",
              reading ->
                  reading.allDatabases().forEach(database -> database(database, reading.rows)),
          "TABLES",
              reading -> reading.allRelations().forEach(relation -> relation(relation, reading)),
          "PARTITIONS",
              reading -> reading.tables().forEach(table -> PartitionRows.add(table, reading)),
          "VIEWS", reading -> views(reading.relations()).forEach(view -> view(view, reading)),
          "VIEW_TABLE_USAGE",
              reading ->
                  views(reading.relations("VIEW_SCHEMA", "VIEW_NAME"))
                      .forEach(view -> tablesUsed(view, reading)));

  /** What MySQL 8 gives as the version of every table. */
  private static final int VERSION = 10;

  private SchemaTables() {}

  private static Stream<View> views(Stream<Relation> relations) {
    return relations.filter(View.class::isInstance).map(View.class::cast);
  }

  private static void database(Database database, TextRows rows) {
    Collation collation = database.collation();
    rows.add(
        CATALOG,
        database.name(),
        collation.characterSet().sqlName(),
        collation.sqlName(),
        null,
        "NO");
  }

  private static void relation(Relation relation, Reading reading) {
    if (relation instanceof View view) {
      reading.rows.add(
          CATALOG,
          view.database(),
          view.name(),
          "VIEW",
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          view.declaration().created(),
          null,
          null,
          null,
          null,
          null,
          "VIEW");
    } else if (((Table) relation).isSystem()) {
      boolean isView = relation.database().equals(SystemTables.INFORMATION_SCHEMA);
      reading.rows.add(
          CATALOG,
          relation.database(),
          relation.name(),
          isView ? "SYSTEM VIEW" : "BASE TABLE",
          null,
          VERSION,
          null,
          0,
          0,
          0,
          0,
          0,
          0,
          null,
          Instant.EPOCH.plusSeconds(1),
          null,
          null,
          null,
          null,
          "",
          "");
    } else {
      table((Table) relation, reading);
    }
  }

  private static void table(Table table, Reading reading) {
    Catalog catalog = reading.view.catalog();
    Sizes sizes = new Sizes(table, catalog);
    String format =
        table
            .storageOptions()
            .getOrDefault(
                StorageOption.ROW_FORMAT,
                table.storageOptions().containsKey(StorageOption.KEY_BLOCK_SIZE)
                    ? "COMPRESSED"
                    : "DYNAMIC");
    reading.rows.add(
        CATALOG,
        table.database(),
        table.name(),
        "BASE TABLE",
        "InnoDB",
        VERSION,
        CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, format),
        sizes.rows(),
        (Supplier<Long>) sizes::averageRow,
        (Supplier<Long>) sizes::data,
        0,
        (Supplier<Long>) sizes::indexes,
        0,
        table.autoIncrementColumn() == null ? null : catalog.lastAutoIncrement(table) + 1,
        table.created(),
        null,
        null,
        table.collation().sqlName(),
        null,
        createOptions(table),
        table.comment());
  }

  private static String createOptions(Table table) {
    StringJoiner text = new StringJoiner(" ");
    table
        .storageOptions()
        .forEach(
            (option, value) -> {
              switch (option) {
                case KEY_BLOCK_SIZE -> text.add(option + "=" + value);
                case COMPRESSION -> text.add(option + "=\"" + value + '"');
                case CONNECTION -> {}
                default -> text.add(option.name().toLowerCase(Locale.ROOT) + "=" + value);
              }
            });
    return (table.partitioning() == null ? text : text.add("partitioned")).toString();
  }

  /** Estimates. Those in bytes ask the store, and so wait until their column is wanted. */
  private record Sizes(Table table, Catalog catalog) {
    long rows() {
      return catalog.statistics(table).rowCount();
    }

    long data() {
      return bytes(table.clusteredKey());
    }

    long averageRow() {
      return data() / Math.max(1, rows());
    }

    long indexes() {
      return table.secondaryIndexes().stream().mapToLong(this::bytes).sum();
    }

    private long bytes(Index index) {
      return catalog.store().approximateSize(KeyCodec.range(index));
    }
  }

  private static void view(View view, Reading reading) {
    View.Declaration declared = view.declaration();
    Supplier<String> updatable =
        () ->
            unlessBroken(() -> ViewBinder.isUpdatable(view, reading.view.planning()), false)
                ? "YES"
                : "NO";
    reading.rows.add(
        CATALOG,
        view.database(),
        view.name(),
        reading.maySeeQueryOf(view) ? view.query() : "",
        view.checkOption(),
        updatable,
        declared.definerUser() + "@" + declared.definerHost(),
        declared.runsAsInvoker() ? "INVOKER" : "DEFINER",
        declared.clientSet().sqlName(),
        declared.collation().sqlName());
  }

  private static void tablesUsed(View view, Reading reading) {
    Query query = (Query) Parser.parse(view.query(), ParserOptions.DEFAULT);
    unlessBroken(
            () -> Resolutions.of(query, reading.view.planning()).relations(), List.<Relation>of())
        .stream()
        .filter(used -> reading.maySeeQueryOf(view))
        .distinct()
        .forEach(
            used ->
                reading.rows.add(
                    CATALOG, view.database(), view.name(), CATALOG, used.database(), used.name()));
  }

  /** One view whose tables have gone must not fail a query about all. */
  static <T> T unlessBroken(Supplier<T> binding, T otherwise) {
    try {
      return binding.get();
    } catch (SqlException broken) {
      return otherwise;
    }
  }
}
