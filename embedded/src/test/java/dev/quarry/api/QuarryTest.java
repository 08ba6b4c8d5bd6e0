package dev.quarry.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuarryTest {
  private Quarry quarry;
  private QuarrySession session;

  @BeforeEach
  void open() throws SQLException {
    quarry = Quarry.openInMemory();
    session = quarry.connect("shop");
    session.execute(
        "CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(300), price DECIMAL(9,2))");
  }

  @AfterEach
  void close() {
    quarry.close();
  }

  private static Iterable<Object[]> items(int from, int to) {
    return () ->
        IntStream.range(from, to)
            .mapToObj(i -> new Object[] {i, "n".repeat(250) + i, i == 1 ? null : i / 2.0})
            .iterator();
  }

  private long append(Iterable<Object[]> rows) throws SQLException {
    return session.append("item", List.of("id", "name", "price"), rows);
  }

  private long count() throws SQLException {
    try (QuarryRows rows = session.query("SELECT COUNT(*) FROM item")) {
      rows.next();
      return rows.get(0, Long.class);
    }
  }

  @Test
  void aCancelBetweenTheStatementsOfAnAppendStopsIt() throws SQLException {
    Iterable<Object[]> rows =
        Iterables.transform(
            items(0, 500),
            row -> {
              if (row[0].equals(300)) {
                session.cancel();
              }
              return row;
            });
    assertThatThrownBy(() -> append(rows))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(1317));
    assertThat(count()).isZero();
    session.cancel();
    assertThat(append(items(0, 500))).isEqualTo(500);
  }

  /** These rows outgrow the write buffer, so the commit goes through files in memory. */
  @Test
  void appendedRowsComeBackByRowsAndByChunks() throws SQLException {
    assertThat(append(items(0, 80_000))).isEqualTo(80_000);
    assertThatThrownBy(() -> append(items(79_999, 80_000))).hasMessageContaining("Duplicate");
    try (QuarryRows rows =
        session.query("SELECT id, price FROM item WHERE id >= ? ORDER BY id", 0)) {
      assertThat(rows.types()).containsExactly("int", "decimal(9,2)");
      assertThat(rows.next()).isTrue();
      assertThat(rows.get(1, Object.class)).isEqualTo(new BigDecimal("0.00"));
      QuarryChunk first = rows.nextChunk();
      long sum = 0;
      for (QuarryChunk chunk = first; chunk != null; chunk = rows.nextChunk()) {
        sum += LongStream.of(chunk.longs(0)).sum();
      }
      assertThat(sum).isEqualTo(80_000L * 79_999 / 2);
      assertThat(first.isNull(1, 0)).isTrue();
      assertThat(first.values(1, String.class)).startsWith(null, "1.00");
    }
  }

  @Test
  void anAppendThatFailsLeavesNothing() throws SQLException {
    append(items(5, 6));
    assertThatThrownBy(() -> append(items(0, 9)))
        .isInstanceOf(SQLIntegrityConstraintViolationException.class);
    session.execute("BEGIN");
    append(items(6, 7));
    assertThatThrownBy(() -> append(List.of(new Object[] {8, "", 0}, new Object[] {9})))
        .hasMessageContaining("3 markers");
    assertThat(count()).isEqualTo(2);
    session.execute("ROLLBACK");
    assertThat(count()).isEqualTo(1);
  }

  /** Many inserts make the store keep a bound on a table's keys, above which it looks for none. */
  @Test
  void duplicatesAreFoundOnBothSidesOfABulkOfInserts() throws SQLException {
    append(items(1000, 1001));
    append(items(0, 200));
    assertThatThrownBy(() -> append(items(1000, 1001)))
        .hasMessageContaining("Duplicate entry '1000'");
    quarry.connect("shop").execute("INSERT INTO item (id) VALUES (2000)");
    assertThatThrownBy(() -> append(items(1001, 2001)))
        .hasMessageContaining("Duplicate entry '2000'");
    assertThat(count()).isEqualTo(202);
  }

  @Test
  void useAfterCloseIsAnException() throws SQLException {
    append(items(0, 5000));
    QuarryRows rows = session.query("SELECT * FROM item");
    quarry.close();
    assertThatThrownBy(rows::next).isInstanceOf(SQLNonTransientConnectionException.class);
    assertThatThrownBy(() -> session.execute("DO 1"))
        .isInstanceOf(SQLNonTransientConnectionException.class);
    assertThatThrownBy(() -> quarry.connect("shop")).hasMessage("The database is closed");
    rows.close();
  }

  @Test
  void closingStopsWhatIsRunningAndEndsAllThreads(@TempDir Path directory) throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Quarry other = Quarry.open(directory);
    QuarrySession holder = other.connect("d");
    QuarrySession waiter = other.connect("d");
    holder.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    holder.execute("BEGIN");
    holder.execute("INSERT INTO t VALUES (1)");
    FutureTask<Long> waiting = new FutureTask<>(() -> waiter.execute("INSERT INTO t VALUES (1)"));
    Thread thread = new Thread(waiting);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING) {
      Thread.onSpinWait();
    }
    other.close();
    assertThatThrownBy(waiting::get).hasCauseInstanceOf(SQLException.class);
    for (Thread left : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(left)) {
        // A pool counts as ended a moment before its thread does.
        left.join(10_000);
        assertThat(left.isAlive()).as(left.getName()).isFalse();
      }
    }
  }

  @Test
  void anAppendKeepsTableLocksAndAutocommit() throws SQLException {
    session.execute("CREATE TABLE other (i INT)");
    session.execute("LOCK TABLES item WRITE");
    append(items(0, 3));
    assertThatThrownBy(() -> append(items(2, 5))).hasMessageContaining("Duplicate");
    assertThatThrownBy(() -> session.execute("SELECT * FROM other"))
        .hasMessageContaining("not locked");
    session.execute("INSERT INTO item (id) VALUES (9)");
    session.execute("ROLLBACK");
    assertThat(count()).isEqualTo(4);
  }
}
