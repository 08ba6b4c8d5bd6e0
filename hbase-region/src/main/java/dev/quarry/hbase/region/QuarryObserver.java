package dev.quarry.hbase.region;

import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.wire.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.NotServingRegionException;
import org.apache.hadoop.hbase.Server;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.coprocessor.CoreCoprocessor;
import org.apache.hadoop.hbase.coprocessor.HasRegionServerServices;
import org.apache.hadoop.hbase.coprocessor.ObserverContext;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessor;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.hadoop.hbase.coprocessor.RegionObserver;
import org.apache.hadoop.hbase.regionserver.FlushLifeCycleTracker;
import org.apache.hadoop.hbase.regionserver.InternalScanner;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.ScanType;
import org.apache.hadoop.hbase.regionserver.Store;
import org.apache.hadoop.hbase.regionserver.compactions.CompactionLifeCycleTracker;
import org.apache.hadoop.hbase.regionserver.compactions.CompactionRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Joins one region to Quarry. A call travels as an attribute of a Get, and its answer as a cell,
 * since HBase's endpoints are tied to an old protobuf.
 */
@CoreCoprocessor // is given the server, whose session with ZooKeeper is its right to answer
public final class QuarryObserver implements RegionCoprocessor, RegionObserver {
  private static final Logger LOG = LoggerFactory.getLogger(QuarryObserver.class);
  private static final ServerLease LEASE = new ServerLease();

  /** Calls share it, and closing waits for them. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private volatile @Nullable Shard shard;
  private boolean closed;

  /** HBase makes one for each region. */
  public QuarryObserver() {}

  @Override
  public Optional<RegionObserver> getRegionObserver() {
    return Optional.of(this);
  }

  @Override
  public void preGetOp(
      ObserverContext<RegionCoprocessorEnvironment> context, Get get, List<Cell> result)
      throws IOException {
    byte[] bytes = get.getAttribute(Layout.CALL);
    if (bytes == null) {
      return;
    }
    Call call = Call.parseFrom(bytes);
    if (call.getVersion() != Layout.CALL_VERSION) {
      throw new DoNotRetryIOException(
          "the region servers' quarry-region.jar is of another version than this Quarry");
    }
    LEASE.check(serverOf(context.getEnvironment()));
    use.readLock().lock();
    try {
      if (closed) {
        throw new NotServingRegionException("the region is closing");
      }
      Answer answer = shard(context.getEnvironment().getRegion()).answer(call);
      result.add(new KeyValue(get.getRow(), Layout.DATA, null, answer.toByteArray()));
      context.bypass();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
      // HBase would abort the whole server for it.
      LOG.error("A call failed unexpectedly", e);
      throw new DoNotRetryIOException("a call failed in a region server: " + e);
    } finally {
      use.readLock().unlock();
    }
  }

  @SuppressWarnings("deprecation") // HBase 2 offers no other way to the server's session
  private static Server serverOf(RegionCoprocessorEnvironment environment) {
    return ((HasRegionServerServices) environment).getRegionServerServices();
  }

  private Shard shard(Region region) {
    Shard known = shard;
    return known != null ? known : load(region);
  }

  private synchronized Shard load(Region region) {
    Shard known = shard;
    if (known == null) {
      known = new Shard(new Cells(region));
      shard = known;
    }
    return known;
  }

  /** Locks in memory go with the region when it splits or moves. */
  @Override
  public void preClose(ObserverContext<RegionCoprocessorEnvironment> context, boolean aborts) {
    use.writeLock().lock();
    try {
      Shard known = shard;
      if (!closed && known != null) {
        known.close(aborts);
      }
    } catch (RuntimeException e) {
      LOG.warn("Locks are lost with a region, so their transactions will fail", e);
    } finally {
      closed = true;
      use.writeLock().unlock();
    }
  }

  @Override
  public InternalScanner preFlush(
      ObserverContext<RegionCoprocessorEnvironment> context,
      Store store,
      InternalScanner scanner,
      FlushLifeCycleTracker tracker) {
    return withoutOldVersions(store, scanner, false);
  }

  @Override
  public InternalScanner preCompact(
      ObserverContext<RegionCoprocessorEnvironment> context,
      Store store,
      InternalScanner scanner,
      ScanType type,
      CompactionLifeCycleTracker tracker,
      CompactionRequest request) {
    return withoutOldVersions(store, scanner, request.isAllFiles());
  }

  private InternalScanner withoutOldVersions(Store store, InternalScanner cells, boolean seesAll) {
    Shard known = shard;
    return known == null
        ? cells
        : OldVersions.filter(
            store.getColumnFamilyDescriptor().getName(), cells, known.safePoint(), seesAll);
  }
}
