package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Money moves between accounts, and accounts between keys. Every snapshot must hold all of it,
 * however it is read.
 */
class BankTest {
  private static final int ACCOUNTS = 40;
  private static final int TELLERS = 4;
  private static final int AUDITORS = 2;
  private static final int TRANSACTIONS = 150;

  private static final String ALL = "SELECT number, balance FROM account ";

  /** What to switch off, and the query that then takes the wanted path. */
  private static final List<List<String>> READS =
      List.of(
          List.of("", ALL + "WHERE balance + 0 IS NOT NULL"),
          List.of("COLUMN_COPY", ALL + "WHERE balance + 0 IS NOT NULL"),
          List.of("", ALL + "WHERE balance > -1000000 ORDER BY balance LIMIT 1000"),
          List.of(
              "",
              "SELECT number, (SELECT balance FROM account b WHERE b.id = a.id) FROM account a WHERE number >= 0"));

  @ParameterizedTest
  @ValueSource(strings = {"READ COMMITTED", "REPEATABLE READ"})
  void everySnapshotBalances(String level, @TempDir Path directory) throws Exception {
    try (TestServer server = new TestServer(directory, TestServer.TINY_THRESHOLDS);
        Connection owner = server.connect()) {
      Sql.useFreshDatabase(owner, "bank");
      Sql.run(
          owner,
          "CREATE TABLE account (id INT PRIMARY KEY, number INT NOT NULL UNIQUE, balance INT NOT NULL, KEY by_balance (balance, number))");
      for (int number = 0; number < ACCOUNTS; number++) {
        Sql.update(owner, "INSERT INTO account VALUES (?, ?, 0)", number, number);
      }
      AtomicInteger tellersLeft = new AtomicInteger(TELLERS);
      Clients.run(
          server,
          "bank",
          TELLERS + AUDITORS,
          (client, connection, random) -> {
            if (client >= TELLERS) {
              while (tellersLeft.get() > 0) {
                Clients.commit(connection, () -> audit(connection, true));
              }
              return;
            }
            try {
              Sql.run(connection, "SET SESSION TRANSACTION ISOLATION LEVEL " + level);
              for (int i = 0; i < TRANSACTIONS; i++) {
                Clients.commit(
                    connection, () -> work(connection, random, !level.equals("REPEATABLE READ")));
              }
            } finally {
              tellersLeft.decrementAndGet();
            }
          });
      audit(owner, true);
      assertThat(Sql.query(owner, "SELECT SUM(ABS(balance)) > 0 FROM account"))
          .containsExactly("1");
      assertThat(Sql.query(owner, "SHOW STATUS LIKE 'Quarry_column_copy_bytes'"))
          .doesNotContain("Quarry_column_copy_bytes|0");
    }
  }

  /** A teller audits only if its snapshot cannot be older than the rows that it has written. */
  private static void work(Connection connection, RandomGenerator random, boolean audits)
      throws SQLException {
    int amount = random.nextInt(1, 50);
    int from = random.nextInt(ACCOUNTS);
    String change = "UPDATE account SET balance = balance + ? WHERE number = ?";
    assertThat(Sql.update(connection, change, -amount, from)).isOne();
    switch (random.nextInt(8)) {
      // An account's id is always its number modulo the count, so no two accounts want the same.
      case 0 ->
          Sql.update(
              connection,
              "UPDATE account SET id = ? WHERE number = ?",
              from + ACCOUNTS * random.nextInt(5),
              from);
      case 1 ->
          Sql.run(
              connection,
              "SAVEPOINT s",
              "DELETE FROM account WHERE number = " + from,
              "ROLLBACK TO s");
      case 2 -> {
        Sql.run(connection, "ROLLBACK");
        return;
      }
      default -> {}
    }
    assertThat(Sql.update(connection, change, amount, random.nextInt(ACCOUNTS))).isOne();
    if (audits && random.nextInt(20) == 0) {
      audit(connection, false);
    }
  }

  private static void audit(Connection connection, boolean oneSnapshot) throws SQLException {
    Set<Set<String>> seen = new HashSet<>();
    for (List<String> read : READS) {
      Sql.run(connection, "SET quarry_disabled_optimizations = '" + read.get(0) + "'");
      List<String> rows = Sql.query(connection, read.get(1));
      assertThat(rows).as("%s", read).hasSize(ACCOUNTS);
      assertThat(
              rows.stream()
                  .mapToInt(row -> Integer.parseInt(row.substring(row.indexOf('|') + 1)))
                  .sum())
          .as("%s", read)
          .isZero();
      seen.add(Set.copyOf(rows));
    }
    assertThat(
            Sql.query(
                connection,
                "SELECT COUNT(*), SUM(balance), SUM(id % " + ACCOUNTS + " - number) FROM account"))
        .containsExactly(ACCOUNTS + "|0|0");
    if (oneSnapshot) {
      assertThat(seen).hasSize(1);
    }
  }
}
