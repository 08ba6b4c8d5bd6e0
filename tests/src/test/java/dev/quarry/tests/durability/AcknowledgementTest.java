package dev.quarry.tests.durability;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.reflect.Reflection;
import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.rocks.RocksStore;
import dev.quarry.rocks.StoreLimits;
import dev.quarry.server.Server;
import dev.quarry.tests.Sql;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the server on a store whose commits become durable late, or fail. The store's own tests
 * cover when they may call themselves so.
 */
class AcknowledgementTest {
  private static final long HEAP = 256 << 20;

  private final AtomicInteger unsynced = new AtomicInteger();
  private final AtomicBoolean diskIsFull = new AtomicBoolean();
  private Store store;
  private Engine engine;
  private Server server;
  private Connection connection;

  /** Replaces calls, by the name of their method. */
  private interface Interceptor {
    Object call(String method, Supplier<Object> original);
  }

  private static <T> T intercept(Class<T> type, T target, Interceptor interceptor) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) ->
            interceptor.call(
                method.getName(),
                () -> {
                  try {
                    return method.invoke(target, arguments);
                  } catch (InvocationTargetException e) {
                    throw (RuntimeException) requireNonNull(e.getCause());
                  } catch (IllegalAccessException e) {
                    throw new LinkageError(method.getName(), e);
                  }
                }));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the proxy returns it
  private Transaction withSlowSync(Transaction transaction) {
    return intercept(
        Transaction.class,
        transaction,
        (method, original) -> {
          if (!method.equals("commit") || !transaction.hasWrites()) {
            return original.get();
          }
          if (diskIsFull.get()) {
            transaction.rollback();
            throw new StoreException(StoreException.Reason.DISK_FULL, "for the test");
          }
          CompletableFuture<Void> durable = transaction.commit();
          unsynced.incrementAndGet();
          return durable.thenRunAsync(
              unsynced::decrementAndGet,
              CompletableFuture.delayedExecutor(30, TimeUnit.MILLISECONDS));
        });
  }

  @BeforeEach
  void start(@TempDir Path directory) throws IOException, SQLException {
    store = RocksStore.open(directory, StoreLimits.forHeap(HEAP));
    engine =
        new Engine(
            intercept(
                Store.class,
                store,
                (method, original) ->
                    method.equals("newTransaction")
                        ? withSlowSync(store.newTransaction())
                        : original.get()),
            EngineOptions.forHeap(HEAP));
    server =
        new Server(engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, true);
    connection =
        DriverManager.getConnection(
            "jdbc:mysql://127.0.0.1:" + server.address().getPort() + "/?user=root");
    Sql.useFreshDatabase(connection, "acknowledged");
    Sql.run(connection, "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY)");
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    server.close();
    engine.close();
    store.close();
  }

  /** The second round has cached plans, and so runs on the event loop. */
  @Test
  void noWayToCommitIsAnsweredBeforeItsSync() throws SQLException {
    String insert = "INSERT INTO t VALUES (NULL)";
    Sql.run(connection, "CREATE PROCEDURE add_one() " + insert);
    List<String> round =
        List.of(
            insert,
            "BEGIN",
            insert,
            "COMMIT",
            "BEGIN",
            insert,
            "BEGIN",
            insert,
            "COMMIT AND CHAIN",
            insert,
            "DROP TABLE IF EXISTS missing",
            "SET autocommit = 0",
            insert,
            "LOCK TABLES t WRITE",
            insert,
            "UNLOCK TABLES",
            insert,
            "SET autocommit = 1",
            "CALL add_one()",
            insert,
            insert);
    for (String sql : Iterables.concat(round, round)) {
      Sql.run(connection, sql);
      assertThat(unsynced).as(sql).hasValue(0);
    }
    assertThat(Sql.query(connection, "SELECT COUNT(*) FROM t")).containsExactly("22");
  }

  @Test
  void aProcedureSeesItsOwnCommitsAndIsAnsweredAfterTheirSyncs() throws SQLException {
    Sql.run(
        connection,
"""
CREATE PROCEDURE fill(fails BOOL) BEGIN
  DECLARE i, seen INT DEFAULT 0;
  DELETE FROM t;
  WHILE i < 200 DO
    SET i = i + 1;
    INSERT INTO t VALUES (i);
    SELECT COUNT(*) INTO seen FROM t;
    IF seen <> i THEN SIGNAL SQLSTATE '45000'; END IF;
  END WHILE;
  IF fails THEN INSERT INTO t VALUES (1); END IF;
END""",
        "CREATE FUNCTION added() RETURNS INT BEGIN INSERT INTO t VALUES (NULL); RETURN 1; END");
    assertThat(Sql.errorOf(() -> Sql.run(connection, "CALL fill(TRUE)"))).isEqualTo(1062);
    assertThat(unsynced).hasValue(0);
    for (String sql :
        List.of("CALL fill(FALSE)", "SET @a = added(), @b = 1", "DO added()", "SELECT added()")) {
      Sql.run(connection, sql);
      assertThat(unsynced).as(sql).hasValue(0);
    }
    assertThat(Sql.query(connection, "SELECT COUNT(*) FROM t")).containsExactly("203");
  }

  @Test
  void aCommitThatFailsEndsItsTransaction() throws SQLException {
    Sql.run(connection, "BEGIN", "INSERT INTO t VALUES (1)");
    diskIsFull.set(true);
    assertThat(Sql.errorOf(() -> Sql.run(connection, "COMMIT"))).isEqualTo(1114);
    assertThat(Sql.errorOf(() -> Sql.run(connection, "INSERT INTO t VALUES (2)"))).isEqualTo(1114);
    diskIsFull.set(false);
    Sql.run(connection, "INSERT INTO t VALUES (3)", "ROLLBACK");
    assertThat(Sql.query(connection, "SELECT id FROM t")).containsExactly("3");
  }

  @Test
  void syncsCanBeRelaxedOnlyForTheWholeServerAndXaIsRefused() throws SQLException {
    assertThat(Sql.errorOf(() -> Sql.run(connection, "SET innodb_flush_log_at_trx_commit = 2")))
        .isEqualTo(1229);
    assertThat(Sql.errorOf(() -> Sql.run(connection, "XA START 'x'"))).isEqualTo(1235);
    Sql.run(
        connection, "SET GLOBAL innodb_flush_log_at_trx_commit = 2", "INSERT INTO t VALUES (1)");
    assertThat(Sql.query(connection, "SELECT id, @@innodb_flush_log_at_trx_commit FROM t"))
        .containsExactly("1|2");
  }
}
