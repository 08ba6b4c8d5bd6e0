package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopTest {
  @Test
  void salesAddUpAcrossRuns(@TempDir Path directory) throws SQLException {
    String url = "jdbc:quarry:file:" + directory + "?database=shop";
    assertEquals(List.of("granite: 200.50", "slate: 45.25"), Shop.sellAndReport(url));
    assertEquals(List.of("granite: 401.00", "slate: 90.50"), Shop.sellAndReport(url));
  }
}
