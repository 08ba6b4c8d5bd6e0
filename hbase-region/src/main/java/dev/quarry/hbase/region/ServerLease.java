package dev.quarry.hbase.region;

import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.hbase.NotServingRegionException;
import org.apache.hadoop.hbase.Server;
import org.apache.hadoop.hbase.zookeeper.ZKUtil;
import org.apache.hadoop.hbase.zookeeper.ZKWatcher;
import org.apache.zookeeper.KeeperException;

/**
 * Keeps a server from answering for regions that it has lost. HBase gives them to others when the
 * server's ZooKeeper session ends, and fences only its log. After a long pause, it would serve old
 * data until it heard of that.
 */
final class ServerLease {
  /** A session that has just been used lasts far longer. */
  private static final Duration LENGTH = Duration.ofSeconds(1);

  private volatile long endsAt = System.nanoTime();

  /** Returns only if the server was alive at some time since the call began. */
  void check(Server server) throws IOException {
    long now = System.nanoTime();
    if (now - endsAt < 0) {
      return;
    }
    ZKWatcher keeper = server.getZooKeeper();
    try {
      if (ZKUtil.checkExists(keeper, keeper.getZNodePaths().getRsPath(server.getServerName()))
          < 0) {
        throw new NotServingRegionException("this server is no longer part of its cluster");
      }
    } catch (KeeperException e) {
      throw new NotServingRegionException("this server is out of touch with ZooKeeper: " + e);
    }
    endsAt = now + LENGTH.toNanos();
  }
}
