package dev.quarry.cluster;

import static dev.quarry.tests.Sql.errorOf;
import static dev.quarry.tests.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.nodes.TwoNodeScenarios;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TwoNodesTest extends TwoNodeScenarios {
  private static SqlNodes nodes;

  @BeforeAll
  static void start() {
    nodes = SqlNodes.get();
  }

  @Override
  protected String url(int node) {
    return nodes.url(node);
  }

  @Test
  void hugeComputedRowsDoNotEndARegionServer() throws SQLException {
    fill(a, 1000);
    assertThat(value(a, "SELECT SUM(LENGTH(REPEAT(v, 20000))) FROM t")).isEqualTo("57800000");
    assertThat(errorOf(() -> run(a, "SELECT LENGTH(REPEAT(v, 20000000)) FROM t WHERE v + 0 = 11")))
        .isEqualTo(1037);

    // One chunk of entries gives 3 GB. Closing the statement would read it all.
    Statement streaming = b.createStatement();
    streaming.setFetchSize(Integer.MIN_VALUE);
    ResultSet rows =
        streaming.executeQuery("SELECT REPEAT(v MOD 10, 3000000) FROM t WHERE v + 0 > 0");
    for (String digit : List.of("1", "2", "3")) {
      assertThat(rows.next() && rows.getString(1).equals(digit.repeat(3_000_000))).isTrue();
    }
  }
}
