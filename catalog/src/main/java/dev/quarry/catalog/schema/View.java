package dev.quarry.catalog.schema;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.time.Instant;
import java.util.List;

/**
 * A named query.
 *
 * @param query the SELECT statement as MySQL reprints it: stars are expanded, names are qualified,
 *     and it reads alike under every sql_mode
 * @param columnNames the names of the query's columns, in order
 */
public record View(
    String database,
    String name,
    String query,
    List<String> columnNames,
    Algorithm algorithm,
    CheckOption checkOption,
    Declaration declaration)
    implements Relation {
  /** How the statement asked for it to be computed. TEMPTABLE also makes it read-only. */
  public enum Algorithm {
    UNDEFINED,
    MERGE,
    TEMPTABLE
  }

  /** Whose conditions a row that is written through it must meet. */
  public enum CheckOption {
    NONE,
    /** Its own. */
    LOCAL,
    /** Also those of all views beneath it. */
    CASCADED
  }

  /**
   * The rest of what SHOW CREATE VIEW tells.
   *
   * @param localQuery the query without the view's own database, if it names no other
   * @param listsColumns whether the statement listed the names of the columns
   * @param collation that of the connection which made it, and so of the query's strings
   */
  public record Declaration(
      String localQuery,
      boolean listsColumns,
      String definerUser,
      String definerHost,
      boolean runsAsInvoker,
      CharacterSet clientSet,
      Collation collation,
      Instant created) {
    public AccountName definer() {
      return new AccountName(definerUser, definerHost);
    }
  }

  public View {
    columnNames = List.copyOf(columnNames);
  }

  /** A view with nothing but its query. */
  public View(String database, String name, String query, List<String> columnNames) {
    this(
        database,
        name,
        query,
        columnNames,
        Algorithm.UNDEFINED,
        CheckOption.NONE,
        new Declaration(
            query,
            true,
            "",
            "",
            false,
            CharacterSet.UTF8MB4,
            Collation.UTF8MB4_0900_AI_CI,
            Instant.EPOCH));
  }

  public View withName(String newName) {
    return new View(database, newName, query, columnNames, algorithm, checkOption, declaration);
  }
}
