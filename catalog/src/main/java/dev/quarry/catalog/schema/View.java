package dev.quarry.catalog.schema;

import java.util.List;

/**
 * A named query.
 *
 * @param query a SELECT statement
 * @param queryDatabase the database in which the query's unqualified names are looked up
 * @param columnNames the names of the query's columns, in order
 */
public record View(
    String database,
    String name,
    String query,
    String queryDatabase,
    List<String> columnNames,
    Algorithm algorithm,
    CheckOption checkOption)
    implements Relation {
  /** How it was asked to be read. That decides only whether it can be written through. */
  public enum Algorithm {
    UNDEFINED,
    MERGE,
    TEMPTABLE
  }

  /** Whose conditions a row that is written through it must pass. */
  public enum CheckOption {
    NONE,
    /** Its own. */
    LOCAL,
    /** Also those of all views beneath it. */
    CASCADED
  }

  public View(
      String database, String name, String query, String queryDatabase, List<String> columnNames) {
    this(database, name, query, queryDatabase, columnNames, Algorithm.UNDEFINED, CheckOption.NONE);
  }

  public View {
    columnNames = List.copyOf(columnNames);
  }

  public View withName(String newName) {
    return new View(database, newName, query, queryDatabase, columnNames, algorithm, checkOption);
  }
}
