package dev.quarry.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.types.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL that MySQL answers and Quarry would answer otherwise, so that it must refuse it. */
class RefusalsTest {
  @Test
  void aRandomCommonTableMayBeReadOnlyOnce(@TempDir Path directory)
      throws IOException, SQLException {
    String with = "WITH c AS (SELECT RAND() AS r) ";
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection connection = server.connect()) {
      assertThat(Sql.query(connection, with + "SELECT r = r FROM c")).containsExactly("1");
      assertThat(Sql.errorOf(() -> Sql.query(connection, with + "SELECT a.r = b.r FROM c a, c b")))
          .isEqualTo(ErrorCode.NOT_SUPPORTED_YET.number());
    }
  }
}
