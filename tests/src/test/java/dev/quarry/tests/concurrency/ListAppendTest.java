package dev.quarry.tests.concurrency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Even lists are one row's text. Odd lists are rows found through an index, so that reading one is
 * a predicate.
 */
class ListAppendTest {
  private static final int LISTS = 8;
  private static final int CLIENTS = 5;
  private static final int TRANSACTIONS = 150;

  private final History history = new History();

  @Test
  void serializableHistoriesHaveNoCycle(@TempDir Path directory) throws Exception {
    try (TestServer server = new TestServer(directory, TestServer.DEFAULTS);
        Connection owner = server.connect()) {
      Sql.useFreshDatabase(owner, "lists");
      Sql.run(
          owner,
          "CREATE TABLE whole (list INT PRIMARY KEY, elements TEXT)",
          "CREATE TABLE element (writer INT, list INT, place INT, PRIMARY KEY (writer, list), KEY (list, place))");
      for (int list = 0; list < LISTS; list += 2) {
        Sql.update(owner, "INSERT INTO whole VALUES (?, '')", list);
      }
      Clients.run(
          server,
          "lists",
          CLIENTS,
          (client, connection, random) -> {
            Sql.run(connection, "SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE");
            for (int i = 0; i < TRANSACTIONS; i++) {
              runTransaction(client * TRANSACTIONS + i, connection, random);
            }
          });
      List<List<Integer>> lists = new ArrayList<>();
      for (int list = 0; list < LISTS; list++) {
        lists.add(read(owner, list));
      }
      assertThat(lists).noneMatch(List::isEmpty);
      assertThat(history.isSerializable(lists)).isTrue();
    }
  }

  @Test
  void writeSkewIsACycle() {
    history.add(1, List.of(new History.Read(0, List.of())), Set.of(1));
    history.add(2, List.of(new History.Read(1, List.of())), Set.of(0));
    assertThat(history.isSerializable(List.of(List.of(2), List.of(1)))).isFalse();
  }

  private void runTransaction(int id, Connection connection, RandomGenerator random)
      throws SQLException {
    List<History.Read> reads = new ArrayList<>();
    Set<Integer> appendedTo = new HashSet<>();
    boolean committed =
        Clients.commit(
            connection,
            () -> {
              for (int list : random.ints(0, LISTS).distinct().limit(3).toArray()) {
                if (random.nextInt(3) > 0) {
                  reads.add(new History.Read(list, read(connection, list)));
                }
                if (random.nextInt(3) == 0) {
                  append(connection, list, id);
                  appendedTo.add(list);
                }
              }
            });
    if (committed) {
      history.add(id, reads, appendedTo);
    }
  }

  private static List<Integer> read(Connection connection, int list) throws SQLException {
    List<String> rows =
        Sql.query(
            connection,
            list % 2 == 0
                ? "SELECT elements FROM whole WHERE list = " + list
                : "SELECT writer FROM element WHERE list = " + list + " ORDER BY place");
    return rows.stream()
        .flatMap(row -> Stream.of(row.split(" ")))
        .filter(id -> !id.isEmpty())
        .map(Integer::valueOf)
        .toList();
  }

  private static void append(Connection connection, int list, int id) throws SQLException {
    if (list % 2 == 0) {
      Sql.update(
          connection,
          "UPDATE whole SET elements = CONCAT(elements, ' ', ?) WHERE list = ?",
          id,
          list);
    } else {
      Sql.update(
          connection,
          "INSERT INTO element SELECT ?, ?, COUNT(*) FROM element WHERE list = ?",
          id,
          list,
          list);
    }
  }
}
