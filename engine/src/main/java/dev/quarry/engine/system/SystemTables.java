package dev.quarry.engine.system;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.table.ColumnTypes;
import dev.quarry.executor.SystemRows;
import dev.quarry.parser.ParsedStatement;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Chunk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and computes the tables of the system databases, whose names are not case-sensitive. */
public final class SystemTables {
  static final String INFORMATION_SCHEMA = "information_schema";
  public static final List<String> DATABASES =
      List.of(INFORMATION_SCHEMA, "mysql", "performance_schema");

  /**
   * SHOW reads tables of these names with this prefix for temporary tables, which the listed ones
   * leave out.
   */
  static final String TEMPORARY = "TEMPORARY_";

  private final Supplier<Definitions> definitions;

  private record Definitions(
      Map<String, Table> byFullName,
      List<Database> databases,
      Map<String, Consumer<Reading>> fillers) {}

  /**
   * The definitions are read at their first use, which many programs never make.
   *
   * @param lowerCaseNames whether the names of databases and tables compare without regard to case
   */
  public SystemTables(boolean lowerCaseNames) {
    definitions = Suppliers.memoize(() -> define(lowerCaseNames));
  }

  private static Definitions define(boolean lowerCaseNames) {
    Map<String, Table> byFullName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    byte[] sql = readDefinitions();
    for (int start = 0; start < sql.length; ) {
      ParsedStatement parsed = Parser.parseNext(sql, start, sql.length, ParserOptions.DEFAULT);
      Table table = define((Ddl.CreateTable) parsed.statement(), lowerCaseNames);
      byFullName.put(table.toString(), table);
      start = parsed.next();
    }
    List<Database> databases =
        DATABASES.stream().map(name -> listDatabase(name, byFullName)).toList();
    for (String name : List.of("COLUMNS", "STATISTICS")) {
      Table table =
          Table.system(
              INFORMATION_SCHEMA,
              TEMPORARY + name,
              requireNonNull(byFullName.get(INFORMATION_SCHEMA + "." + name)).columns(),
              List.of());
      byFullName.put(table.toString(), table);
    }
    return new Definitions(byFullName, databases, fillers());
  }

  private static Map<String, Consumer<Reading>> fillers() {
    return Stream.of(
            SchemaTables.FILLERS,
            ColumnTables.FILLERS,
            ConstraintTables.FILLERS,
            ProgramTables.FILLERS,
            ServerTables.FILLERS,
            SessionTables.FILLERS,
            InsightTables.FILLERS,
            AccountTables.FILLERS)
        .flatMap(fillers -> fillers.entrySet().stream())
        .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static byte[] readDefinitions() {
    try {
      return Resources.toByteArray(Resources.getResource(SystemTables.class, "tables.sql"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Table define(Ddl.CreateTable statement, boolean lowerCaseNames) {
    List<Column> columns = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    for (Alteration element : statement.elements()) {
      if (element instanceof Alteration.AddColumn add) {
        Ddl.ColumnDefinition column = add.column();
        SqlType type =
            ColumnTypes.resolve(column.name(), column.type(), Collation.UTF8MB3_GENERAL_CI);
        boolean ignoresCase =
            lowerCaseNames
                && type.kind() == TypeKind.VARCHAR
                && column.name().matches(".*(_SCHEMA|_NAME|_TABLE)");
        columns.add(
            Column.of(
                columns.size() + 1,
                column.name(),
                ignoresCase && type.collation() == Collation.UTF8MB3_BIN
                    ? type.withCollation(Collation.UTF8MB3_GENERAL_CI)
                    : type,
                column.nullable() == null));
      } else if (element instanceof Alteration.AddIndex add) {
        keys.add(((Expr.Name) add.index().parts().get(0).value()).column());
      }
    }
    return Table.system(statement.name().databaseOr(null), statement.name().name(), columns, keys);
  }

  private static Database listDatabase(String name, Map<String, Table> byFullName) {
    return new Database(
        name,
        name.equals(INFORMATION_SCHEMA)
            ? Collation.UTF8MB3_GENERAL_CI
            : Collation.UTF8MB4_0900_AI_CI,
        byFullName.values().stream()
            .filter(table -> table.database().equals(name))
            .collect(Collectors.toMap(Table::name, table -> table)));
  }

  List<Database> databases() {
    return definitions.get().databases;
  }

  /** The system database or else the stored one of that name, or error 1049. */
  public Database database(String name, Schema schema) {
    Database database =
        DATABASES.stream().noneMatch(name::equalsIgnoreCase)
            ? schema.database(name)
            : databases().stream()
                .filter(each -> each.name().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow();
    if (database == null) {
      throw new SqlException(ErrorCode.BAD_DATABASE, name);
    }
    return database;
  }

  /** The system table or else the stored table or view of that name, or an error. */
  public Relation relation(String database, String name, Schema schema) {
    Relation relation = find(database, name);
    relation = relation != null ? relation : database(database, schema).relations().get(name);
    if (relation == null) {
      throw new SqlException(ErrorCode.NO_SUCH_TABLE, database, name);
    }
    return relation;
  }

  /**
   * Null if the database is not one of the system's, and an error if it is and has no such table.
   */
  public @Nullable Table find(String database, String name) {
    if (!Lists.anyMatch(DATABASES, database::equalsIgnoreCase)) {
      return null;
    }
    Table table = definitions.get().byFullName.get(database + "." + name);
    if (table == null) {
      throw database.equalsIgnoreCase(INFORMATION_SCHEMA)
          ? new SqlException(
              ErrorCode.UNKNOWN_TABLE, name.toUpperCase(Locale.ROOT), INFORMATION_SCHEMA)
          : new SqlException(ErrorCode.NO_SUCH_TABLE, database, name);
    }
    return table;
  }

  /** See {@link SystemRows#of}. */
  public Chunk rows(
      Table table, List<Column> columns, Map<Column, SystemRows.Wanted> wanted, SystemView view) {
    TextRows rows = new TextRows(table.columns(), columns);
    definitions
        .get()
        .fillers
        .getOrDefault(table.name(), empty -> {})
        .accept(new Reading(this, view, wanted, rows));
    return rows.rows();
  }
}
