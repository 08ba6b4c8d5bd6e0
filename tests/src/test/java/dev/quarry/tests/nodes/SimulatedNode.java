package dev.quarry.tests.nodes;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.quarry.engine.Engine;
import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.server.Server;
import dev.quarry.tests.Sql;
import dev.quarry.tests.TestServer;
import io.netty.util.internal.ThreadExecutorMap;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A server whose store seems distributed: it has a cluster, and none of the capabilities. */
final class SimulatedNode implements AutoCloseable {
  /** The calls that would wait for the network. */
  private static final Set<String> REMOTE_CALLS =
      Set.of(
          "snapshot",
          "newestSnapshot",
          "beginStatement",
          "endStatement",
          "commit",
          "commitAndWait",
          "commitAndSync",
          "counter",
          "sync",
          "approximateSize",
          "post",
          "tryLease",
          "release",
          "leaseHolder",
          "compareAndExchange");

  final Set<String> callsOnEventLoops = ConcurrentHashMap.newKeySet();
  private final Map<String, Runnable> sequels = new ConcurrentHashMap<>();
  private final MemoryCluster.Node membership;
  private final Engine engine;
  private final Server server;

  SimulatedNode(Store shared, MemoryCluster cluster) throws IOException {
    membership = cluster.newNode();
    engine = new Engine(viewOf(shared), TestServer.TINY_THRESHOLDS);
    server =
        new Server(engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, true);
  }

  String url() {
    return "jdbc:mysql://127.0.0.1:" + server.address().getPort() + "/?" + Sql.PLAIN_DRIVER;
  }

  /** Runs once, when the next call of that name to the store or its parts has been made. */
  void after(String method, Runnable sequel) {
    sequels.put(method, sequel);
  }

  /** The node runs on, but can neither read nor commit. */
  void expel() {
    membership.leave();
  }

  private Store viewOf(Store shared) {
    Cluster cluster = watched(Cluster.class, membership);
    Store store = watched(Store.class, shared);
    return Reflection.newProxy(
        Store.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "has" -> false;
              case "cluster" -> cluster;
              case "addCommitListener", "backUp" -> throw new UnsupportedOperationException();
              case "newTransaction" -> watched(Transaction.class, store.newTransaction());
              case "newBulkLoad" ->
                  watched(BulkLoad.class, (BulkLoad) call(store, method, arguments));
              case "snapshot", "newestSnapshot" ->
                  new ComparingSnapshot((Snapshot) call(store, method, arguments));
              default -> call(store, method, arguments);
            });
  }

  private <T> T watched(Class<T> type, T target) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          if (REMOTE_CALLS.contains(method.getName())) {
            membership.checkAlive();
            if (ThreadExecutorMap.currentExecutor() != null) {
              callsOnEventLoops.add(method.getName());
            }
          }
          Object result = call(target, method, arguments);
          Runnable sequel = sequels.remove(method.getName());
          if (sequel != null) {
            sequel.run();
          }
          return result;
        });
  }

  private static Object call(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private record ComparingSnapshot(Snapshot inner) implements Snapshot {
    @Override
    public long version() {
      return inner.version();
    }

    @Override
    public Cursor openCursor() {
      return inner.openCursor();
    }

    @Override
    public @Nullable List<byte[]> keysChangedSince(Snapshot earlier, KeyRange range, int limit) {
      TreeMap<byte[], ByteBuffer> before = entries(earlier, range);
      TreeMap<byte[], ByteBuffer> after = entries(this, range);
      TreeSet<byte[]> keys = new TreeSet<>(before.navigableKeySet());
      keys.addAll(after.keySet());
      keys.removeIf(key -> Objects.equals(before.get(key), after.get(key)));
      return keys.size() > limit ? null : new ArrayList<>(keys);
    }

    private static TreeMap<byte[], ByteBuffer> entries(Snapshot snapshot, KeyRange range) {
      TreeMap<byte[], ByteBuffer> entries = new TreeMap<>(Arrays::compareUnsigned);
      try (Cursor cursor = snapshot.openCursor()) {
        for (cursor.seek(range, false); cursor.next(); ) {
          entries.put(cursor.key().toArray(), ByteBuffer.wrap(cursor.value().toArray()));
        }
      }
      return entries;
    }

    @Override
    public void close() {
      inner.close();
    }
  }

  @Override
  public void close() {
    server.close();
    engine.close();
    membership.leave();
  }
}
