package dev.quarry.cluster;

import static dev.quarry.tests.Sql.query;
import static dev.quarry.tests.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Accounts, a ledger of the transfers between them, and what each transfer's client was told. */
final class Bank {
  private static final int ACCOUNTS = 200;
  private static final int OPENING_BALANCE = 1000;
  private static final String TOTAL = String.valueOf(ACCOUNTS * OPENING_BALANCE);
  private static final String OUT_OF_STEP =
      """
      SELECT id FROM bank.account
      LEFT JOIN (SELECT payer AS id, SUM(amount) AS paid FROM bank.ledger GROUP BY payer) p USING (id)
      LEFT JOIN (SELECT payee AS id, SUM(amount) AS got FROM bank.ledger GROUP BY payee) g USING (id)
      WHERE balance <> %d - COALESCE(paid, 0) + COALESCE(got, 0)
      """
          .formatted(OPENING_BALANCE);

  private final AtomicLong lastTransfer = new AtomicLong();
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

  /** Those whose connection dropped in COMMIT. Any other transfer must have left no trace. */
  private final Set<String> inDoubt = ConcurrentHashMap.newKeySet();

  private final AtomicLong audits = new AtomicLong();

  Bank(Connection connection) throws SQLException {
    Sql.useFreshDatabase(connection, "bank");
    run(
        connection,
        "CREATE TABLE account (id INT PRIMARY KEY, balance BIGINT NOT NULL, KEY (balance))",
        "CREATE TABLE ledger (id BIGINT PRIMARY KEY, payer INT, payee INT, amount INT)",
        IntStream.range(0, ACCOUNTS)
            .mapToObj(id -> "(" + id + ", " + OPENING_BALANCE + ")")
            .collect(Collectors.joining(", ", "INSERT INTO account VALUES ", "")));
  }

  void transfer(Connection connection, RandomGenerator random, Runnable beforeCommit)
      throws SQLException {
    String id = String.valueOf(lastTransfer.incrementAndGet());
    int payer = random.nextInt(ACCOUNTS);
    int payee = random.nextInt(ACCOUNTS);
    int amount = random.nextInt(1, 100);
    run(
        connection,
        "BEGIN",
        "UPDATE bank.account SET balance = balance - " + amount + " WHERE id = " + payer,
        "UPDATE bank.account SET balance = balance + " + amount + " WHERE id = " + payee,
        "INSERT INTO bank.ledger VALUES (%s, %d, %d, %d)".formatted(id, payer, payee, amount));
    beforeCommit.run();
    try {
      run(connection, "COMMIT");
      acknowledged.add(id);
    } catch (SQLException e) {
      // An answer of the server's has an error number.
      if (e.getErrorCode() == 0) {
        inDoubt.add(id);
      }
      throw e;
    }
  }

  /** One snapshot must have whole transfers, and all that were acknowledged before it. */
  void audit(Connection connection) throws SQLException {
    Set<String> earlier = Set.copyOf(acknowledged);
    run(connection, "BEGIN");
    for (String index : new String[] {"PRIMARY", "balance"}) {
      assertThat(
              query(
                  connection, "SELECT SUM(balance) FROM bank.account FORCE INDEX (" + index + ")"))
          .as("the total by " + index)
          .containsExactly(TOTAL);
    }
    assertThat(query(connection, OUT_OF_STEP)).as("accounts that the ledger contradicts").isEmpty();
    Set<String> entered = ledger(connection);
    assertThat(earlier.stream().filter(id -> !entered.contains(id))).as("lost transfers").isEmpty();
    run(connection, "COMMIT");
    audits.incrementAndGet();
  }

  /** Adds to the set, and returns whether it has them all: then no dead transaction holds any. */
  boolean lockFreeAccounts(Connection connection, Set<String> seenFree) throws SQLException {
    List<String> free = query(connection, "SELECT id FROM bank.account FOR UPDATE SKIP LOCKED");
    seenFree.addAll(free);
    return seenFree.size() == ACCOUNTS;
  }

  /** For when no transfer is running. */
  void auditAtRest(Connection connection) throws SQLException {
    audit(connection);
    assertThat(
            ledger(connection).stream()
                .filter(id -> !acknowledged.contains(id) && !inDoubt.contains(id)))
        .as("transfers that were reported as failed")
        .isEmpty();
    assertThat(query(connection, "CHECK TABLE bank.account"))
        .singleElement()
        .asString()
        .endsWith("|OK");
  }

  private static Set<String> ledger(Connection connection) throws SQLException {
    return Set.copyOf(query(connection, "SELECT id FROM bank.ledger"));
  }

  @Override
  public String toString() {
    return "%d transfers acknowledged, %d in doubt, %d failed; %d audits"
        .formatted(
            acknowledged.size(),
            inDoubt.size(),
            lastTransfer.get() - acknowledged.size() - inDoubt.size(),
            audits.get());
  }
}
