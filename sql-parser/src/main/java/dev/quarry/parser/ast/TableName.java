package dev.quarry.parser.ast;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/** The name of a table or view; without a database it lies in the current one. */
public record TableName(@Nullable String database, String name) {
  /** The database that the name lies in, or error 1046 if there is none. */
  public String databaseOr(@Nullable String current) {
    if (database != null) {
      return database;
    }
    if (current == null) {
      throw new SqlException(ErrorCode.NO_DATABASE_SELECTED);
    }
    return current;
  }
}
