package dev.quarry.protocol;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.Parameters;
import java.util.List;

/** A statement that a {@link SessionHandler} has prepared. */
public interface PreparedCommand {
  /** Filled before each execution. */
  Parameters parameters();

  /** The types that their places in the statement suggest. */
  List<SqlType> parameterTypes();

  /** The columns that it is expected to return; none if it returns no rows. */
  List<ResultColumn> columns();

  /** Returns false under the same terms as {@link SessionHandler#query}. */
  boolean execute(Reply reply);

  void close();
}
