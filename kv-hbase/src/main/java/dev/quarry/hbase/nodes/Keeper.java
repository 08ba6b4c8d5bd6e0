package dev.quarry.hbase.nodes;

import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.state.ConnectionState;
import org.apache.curator.retry.RetryUntilElapsed;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;

/** The ZooKeeper session whose end is the end of this node. All that it creates goes with it. */
public final class Keeper implements AutoCloseable {
  static final String NODES = "/nodes";
  static final String NOTICES = "/notices";
  static final String ACKNOWLEDGEMENTS = "/acknowledgements";
  static final String LEASES = "/leases";

  /** How long a dead node's locks last, and how long a pause a live one survives. */
  private static final int SESSION_MILLISECONDS = 15_000;

  private static final int CONNECT_MILLISECONDS = 5_000;

  private final CuratorFramework root;
  private final CuratorFramework client;

  private interface Step<T> {
    T run() throws Exception;
  }

  public Keeper(String quorum, String name) {
    root =
        CuratorFrameworkFactory.builder()
            .connectString(quorum)
            .sessionTimeoutMs(SESSION_MILLISECONDS)
            .connectionTimeoutMs(CONNECT_MILLISECONDS)
            .ensembleTracker(false)
            .defaultData(new byte[0])
            .retryPolicy(new RetryUntilElapsed(2 * SESSION_MILLISECONDS, 200))
            .build();
    root.start();
    if (!call(() -> root.blockUntilConnected(CONNECT_MILLISECONDS, TimeUnit.MILLISECONDS))) {
      root.close();
      throw new StoreException(Reason.CANNOT_OPEN, "no ZooKeeper answers at " + quorum);
    }
    client = root.usingNamespace("quarry/" + name);
  }

  private static <T> T call(Step<T> step) {
    try {
      return step.run();
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new StoreException(Reason.UNAVAILABLE, "ZooKeeper failed: " + e.getMessage(), e);
    }
  }

  /** The children that a path outside Quarry's own has, if it exists. */
  public OptionalInt countChildren(String path) {
    var stat = call(() -> root.checkExists().forPath(path));
    return stat == null ? OptionalInt.empty() : OptionalInt.of(stat.getNumChildren());
  }

  void start(Runnable onSessionLost) {
    for (String directory : List.of(NODES, NOTICES, ACKNOWLEDGEMENTS, LEASES)) {
      call(() -> client.create().idempotent().creatingParentsIfNeeded().forPath(directory));
    }
    root.getConnectionStateListenable()
        .addListener(
            (unused, state) -> {
              if (state == ConnectionState.LOST) {
                onSessionLost.run();
              }
            });
  }

  /** The path must be one that no other node uses. */
  void create(String path, byte[] content) {
    call(() -> client.create().idempotent().withMode(CreateMode.EPHEMERAL).forPath(path, content));
  }

  /** Creates both or, if the first exists, neither. Returns whether the second exists now. */
  boolean createBoth(String shared, String own, byte[] content) {
    return call(
        () -> {
          try {
            var operations = client.transactionOp();
            client
                .transaction()
                .forOperations(
                    operations.create().withMode(CreateMode.EPHEMERAL).forPath(shared, content),
                    operations.create().withMode(CreateMode.EPHEMERAL).forPath(own));
            return true;
          } catch (KeeperException.NodeExistsException e) {
            return client.checkExists().forPath(own) != null;
          }
        });
  }

  /** Deletes both or, if either is missing, neither. */
  void deleteBoth(String shared, String own) {
    call(
        () -> {
          try {
            var operations = client.transactionOp();
            return client
                .transaction()
                .forOperations(
                    operations.delete().forPath(own), operations.delete().forPath(shared));
          } catch (KeeperException.NoNodeException e) {
            return List.of();
          }
        });
  }

  /** Goes on trying for as long as the session lasts. */
  void deleteInBackground(String path) {
    call(() -> client.delete().guaranteed().inBackground().forPath(path));
  }

  void set(String path, byte[] content) {
    call(() -> client.setData().forPath(path, content));
  }

  /** Null if it does not exist. The server that answers may lag a little behind. */
  byte @Nullable [] get(String path) {
    return call(() -> {
          try {
            return Optional.of(client.getData().forPath(path));
          } catch (KeeperException.NoNodeException e) {
            return Optional.<byte[]>empty();
          }
        })
        .orElse(null);
  }

  /** Makes this session's later reads see all that has been written so far. */
  void catchUp() {
    call(() -> client.sync().forPath(NODES));
  }

  boolean exists(String path, Watcher watcher) {
    return call(() -> Optional.ofNullable(client.checkExists().usingWatcher(watcher).forPath(path)))
        .isPresent();
  }

  List<String> children(String path, Watcher watcher) {
    return call(() -> client.getChildren().usingWatcher(watcher).forPath(path));
  }

  @Override
  public void close() {
    root.close();
  }
}
