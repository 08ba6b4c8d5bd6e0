package dev.quarry.catalog.schema;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A foreign key of the table that holds it. It has only names for its parent, which need not exist.
 */
public record ForeignKey(
    String name,
    List<String> columns,
    String parentDatabase,
    String parentTable,
    List<String> parentColumns,
    Action onDelete,
    Action onUpdate) {
  /**
   * What becomes of the children when their parent's key goes. As in InnoDB, SET DEFAULT restricts.
   */
  public enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT;

    public boolean changesChildren() {
      return this == CASCADE || this == SET_NULL;
    }

    public String sql() {
      return name().replace('_', ' ');
    }
  }

  public ForeignKey {
    columns = List.copyOf(columns);
    parentColumns = List.copyOf(parentColumns);
  }

  public SchemaName parent() {
    return new SchemaName(parentDatabase, parentTable);
  }

  public ForeignKey withName(String newName) {
    return new ForeignKey(
        newName, columns, parentDatabase, parentTable, parentColumns, onDelete, onUpdate);
  }

  public ForeignKey withColumns(List<String> names) {
    return new ForeignKey(
        name, names, parentDatabase, parentTable, parentColumns, onDelete, onUpdate);
  }

  public ForeignKey withParent(String database, String table, List<String> names) {
    return new ForeignKey(name, columns, database, table, names, onDelete, onUpdate);
  }

  /** As SHOW CREATE TABLE and error messages print it for a table in that database. */
  public String sql(String database) {
    return "CONSTRAINT "
        + SchemaName.quote(name)
        + " FOREIGN KEY "
        + list(columns)
        + " REFERENCES "
        + (database.equals(parentDatabase) ? "" : SchemaName.quote(parentDatabase) + ".")
        + SchemaName.quote(parentTable)
        + " "
        + list(parentColumns)
        + (onDelete == Action.NO_ACTION ? "" : " ON DELETE " + onDelete.sql())
        + (onUpdate == Action.NO_ACTION ? "" : " ON UPDATE " + onUpdate.sql());
  }

  private static String list(List<String> names) {
    return names.stream().map(SchemaName::quote).collect(Collectors.joining(", ", "(", ")"));
  }
}
