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
    String database, String name, String query, String queryDatabase, List<String> columnNames)
    implements Relation {
  public View {
    columnNames = List.copyOf(columnNames);
  }

  public View withName(String newName) {
    return new View(database, newName, query, queryDatabase, columnNames);
  }
}
