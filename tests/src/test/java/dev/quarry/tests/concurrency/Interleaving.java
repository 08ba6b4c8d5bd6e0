package dev.quarry.tests.concurrency;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.quarry.tests.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link Script}. It asks the server which connections wait, so no outcome depends on
 * timing.
 */
final class Interleaving implements AutoCloseable {
  private static final String DATABASE = "interleavings_test";
  private static final String WAITS = "waits";
  private static final String LOG_IN = "log in ";

  /** Only a failing test waits this long. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final List<String> urls = new ArrayList<>();
  private final String waitingQuery;
  private final List<Connection> observers = new ArrayList<>();
  private final Map<String, Party> parties = new TreeMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  private static final class Party {
    final Connection connection;
    final String id;
    @Nullable Future<String> running;

    Party(Connection connection) throws SQLException {
      this.connection = connection;
      id = Sql.query(connection, "SELECT CONNECTION_ID()").get(0);
    }
  }

  /**
   * @param nodes the URLs that connections A, B and so on take in turn
   * @param waitingQuery lists the ids of the connections that wait for a lock
   */
  Interleaving(List<String> nodes, String waitingQuery) throws SQLException {
    this.waitingQuery = waitingQuery;
    for (String url : nodes) {
      urls.add(
          url
              + "&useAffectedRows=true&readOnlyPropagatesToServer=false&allowPublicKeyRetrieval=true");
      observers.add(DriverManager.getConnection(url));
    }
    Sql.useFreshDatabase(observers.get(0), DATABASE);
  }

  private int nodeOf(String connection) {
    return (connection.charAt(0) - 'A') % urls.size();
  }

  void run(Script script) throws Exception {
    for (Script.Step step : script.steps()) {
      String place = step.place() + (urls.size() > 1 ? ", across nodes" : "");
      if (step.sql().startsWith(LOG_IN)) {
        assertThat(logIn(step)).as(place).isEqualTo(step.expected());
        continue;
      }
      Party party = party(step.connection());
      if (step.sql().equals("disconnect")) {
        party.connection.abort(Runnable::run);
        continue;
      }
      if (!step.sql().equals("...")) {
        assertThat(party.running).as(place).isNull();
        String sql = withIds(step.sql());
        party.running = threads.submit(() -> execute(party.connection, sql));
      }
      String expected = step.expected();
      String outcome =
          outcome(party, observers.get(nodeOf(step.connection())), WAITS.equals(expected));
      if (expected == null) {
        assertThat(outcome).as(place).doesNotStartWith("error").isNotEqualTo(WAITS);
      } else {
        assertThat(outcome).as(place).isEqualTo(withIds(expected));
      }
    }
  }

  /** Returns null, or the error. */
  private @Nullable String logIn(Script.Step step) {
    List<String> words = Splitter.on(' ').splitToList(step.sql().substring(LOG_IN.length()) + " ");
    try {
      Party earlier =
          parties.put(
              step.connection(),
              new Party(
                  DriverManager.getConnection(
                      urls.get(nodeOf(step.connection())), words.get(0), words.get(1))));
      if (earlier != null) {
        earlier.connection.close();
      }
      return null;
    } catch (SQLException refusal) {
      return "error " + refusal.getErrorCode();
    }
  }

  private Party party(String name) throws SQLException {
    Party party = parties.get(name);
    if (party == null) {
      party = new Party(DriverManager.getConnection(urls.get(nodeOf(name))));
      party.connection.setCatalog(DATABASE);
      parties.put(name, party);
    }
    return party;
  }

  private String withIds(String text) {
    String result = text;
    for (Map.Entry<String, Party> party : parties.entrySet()) {
      result = result.replace("$" + party.getKey(), party.getValue().id);
    }
    return result;
  }

  private static String execute(Connection connection, String statements) {
    String outcome = "";
    try (Statement statement = connection.createStatement()) {
      for (String sql : Splitter.on("; ").split(statements)) {
        outcome =
            statement.execute(sql)
                ? String.join(", ", Sql.rows(statement.getResultSet()))
                : statement.getUpdateCount() + " affected";
      }
    } catch (SQLException failure) {
      return "error " + failure.getErrorCode();
    }
    return outcome.isEmpty() ? "nothing" : outcome;
  }

  /** A wait that is not expected may be a passing one, as before a time-out. */
  private String outcome(Party party, Connection observer, boolean expectsWait) throws Exception {
    Future<String> running = requireNonNull(party.running);
    long start = System.nanoTime();
    while (!running.isDone()) {
      if (expectsWait && Sql.query(observer, waitingQuery).contains(party.id)) {
        return WAITS;
      }
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        return "error: no answer";
      }
      Thread.sleep(1);
    }
    party.running = null;
    return running.get();
  }

  @Override
  public void close() throws SQLException {
    for (Party party : parties.values()) {
      party.connection.abort(Runnable::run);
    }
    threads.shutdown();
    try {
      Sql.run(observers.get(0), "DROP DATABASE " + DATABASE);
    } finally {
      for (Connection observer : observers) {
        observer.close();
      }
    }
  }
}
