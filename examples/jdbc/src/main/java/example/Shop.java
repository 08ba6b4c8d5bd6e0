package example;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Records three sales in a directory, and reports on all that it holds. */
public final class Shop {
  private Shop() {}

  public static void main(String[] arguments) throws SQLException {
    sellAndReport("jdbc:quarry:file:target/shop-data?database=shop").forEach(System.out::println);
  }

  static List<String> sellAndReport(String url) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE IF NOT EXISTS sale (
            id INT AUTO_INCREMENT PRIMARY KEY,
            stone ENUM('granite', 'slate') NOT NULL,
            price DECIMAL(7,2) NOT NULL)""");
      sell(connection, "granite", "120.00", "80.50");
      sell(connection, "slate", "45.25");

      List<String> report = new ArrayList<>();
      try (ResultSet rows =
          statement.executeQuery("SELECT stone, SUM(price) FROM sale GROUP BY 1 ORDER BY 1")) {
        while (rows.next()) {
          report.add(rows.getString(1) + ": " + rows.getBigDecimal(2));
        }
      }
      return report;
    }
  }

  private static void sell(Connection connection, String stone, String... prices)
      throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO sale (stone, price) VALUES (?, ?)")) {
      for (String price : prices) {
        insert.setString(1, stone);
        insert.setBigDecimal(2, new BigDecimal(price));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }
}
