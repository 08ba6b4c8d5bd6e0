package dev.quarry.benchmarks.embedded;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that a program can do with a database. */
public final class FirstAnswer {
  private FirstAnswer() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement statement = connection.createStatement();
        ResultSet answer = statement.executeQuery("SELECT 1 + 1")) {
      answer.next();
      System.out.println(answer.getInt(1));
    }
  }
}
