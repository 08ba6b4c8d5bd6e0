package dev.quarry.embedded;

import static dev.quarry.embedded.SessionFixture.assertError;
import static dev.quarry.embedded.SessionFixture.query;
import static dev.quarry.embedded.SessionFixture.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.engine.Session;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code lower_case_table_names=1}, as MySQL's manual describes it. */
class LowerCaseNamesTest {
  @Test
  void namesAreStoredInLowerCaseAndFoundInAny(@TempDir Path directory) {
    try (LocalDatabase database = LocalDatabase.open(directory, 1);
        Session session = database.engine().openSession()) {
      run(
          session,
          "CREATE DATABASE Shop",
          "USE SHOP",
          "CREATE TABLE Item (Id INT PRIMARY KEY)",
          "CREATE TABLE Sale (Item INT, FOREIGN KEY (Item) REFERENCES ITEM (Id))",
          "CREATE VIEW Sold AS SELECT S.Item FROM SALE s",
          "INSERT INTO sHOP.iTEM VALUES (1), (2)",
          "INSERT INTO SALE VALUES (1)",
          "DELETE i FROM Item I WHERE I.Id = 2");
      assertError(session, "CREATE TABLE ITEM (a INT)").isEqualTo(1050);
      assertError(session, "INSERT INTO Sale VALUES (2)").isEqualTo(1452);
    }
    try (LocalDatabase database = LocalDatabase.open(directory);
        Session session = database.engine().openSession()) {
      session.useDatabase("ShoP");
      assertThat(query(session, "SELECT @@lower_case_table_names, DATABASE()"))
          .containsExactly("1 shop");
      assertThat(query(session, "SHOW TABLES LIKE 'S%'")).containsExactly("sale", "sold");
      assertThat(query(session, "SELECT SHOP.ITEM.id, SOLD.* FROM Item, Sold"))
          .containsExactly("1 1");
      assertThat(
              query(
                  session,
                  "SELECT TABLE_NAME, COLUMN_NAME FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = 'SHOP' AND TABLE_NAME = 'Item'"))
          .containsExactly("item Id");
    }
  }
}
