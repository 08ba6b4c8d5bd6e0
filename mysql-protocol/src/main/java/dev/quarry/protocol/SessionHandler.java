package dev.quarry.protocol;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands behind one connection. Calls come one at a time, though not always from the same
 * thread; only {@link #cancel} may overlap with another. An {@link SqlException} goes to the
 * client.
 */
public interface SessionHandler {
  /** The connection id that the greeting announces. */
  int id();

  /** The account that a user name means for this client, or null if there is none. */
  @Nullable Account account(String user);

  /** Any thread may ask. */
  long limit(Limit limit);

  /**
   * Runs the text of one statement, or of several if they are allowed, and writes their results.
   *
   * @return false if it would have to wait and {@link Reply#mayBlock} forbids that. What was
   *     written is then dropped, and the call is repeated on a worker
   */
  boolean query(Slice sql, boolean allowsSeveral, Reply reply);

  PreparedCommand prepare(Slice sql);

  void useDatabase(String name);

  /** The columns of a table in the current database. */
  List<ResultColumn> columnsOf(String table);

  /** Returns to the state just after logging in, but keeps the current database. */
  void reset();

  /** The one line that the mysql client's {@code status} ends with. */
  String statistics();

  /** Those since the last call, or null if there are none. */
  @Nullable StateChanges takeStateChanges();

  boolean inTransaction();

  boolean isAutocommit();

  /** Drivers learn from this how to quote the values that they put into statements. */
  boolean takesBackslashesLiterally();

  /** How many warnings the last statement raised. */
  int warningCount();

  /** The collation of the strings that the client sends as parameters. */
  Collation collation();

  /** The character set of results, or BINARY for each column's own. */
  CharacterSet resultCharacterSet();

  /** Whether the client has asked for binary results, and not merely for no conversion. */
  boolean labelsTextAsBinary();

  /** Stops the running statement, if there is one. Must not wait. */
  void cancel();

  void close();
}
