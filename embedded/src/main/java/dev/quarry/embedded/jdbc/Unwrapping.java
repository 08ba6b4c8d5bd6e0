package dev.quarry.embedded.jdbc;

import dev.quarry.embedded.client.SqlErrors;
import java.sql.SQLException;
import java.sql.Wrapper;

/** An object that wraps nothing but itself. */
public interface Unwrapping extends Wrapper {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlErrors.misuse("This is not a " + type.getName());
    }
    return type.cast(this);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
