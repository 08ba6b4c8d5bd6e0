package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.calls.Clock;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.nodes.Activities;
import dev.quarry.hbase.nodes.Keeper;
import dev.quarry.hbase.nodes.KeeperCluster;
import dev.quarry.hbase.nodes.Members;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.CounterChange;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Backup;
import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.Capability;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.CommitListener;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockWait;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.buffer.EntrySorter;
import dev.quarry.kv.buffer.WriteBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One node's use of a store that lies in an HBase table. */
final class HBaseStore implements Store {
  private static final Logger LOG = LoggerFactory.getLogger(HBaseStore.class);

  final Regions regions;
  final Clock clock;
  final Members members;
  final Activities activities;
  final Resolver resolver;
  final Deadlocks deadlocks;
  final Janitor janitor;
  final Landmarks landmarks = new Landmarks();
  final LongAdder onePhaseCommits = new LongAdder();
  final LongAdder twoPhaseCommits = new LongAdder();

  private final KeeperCluster cluster;
  private final Path scratch;
  private final long bufferBytes;
  private final Closeable connections;
  private final CompletableFuture<String> expulsion = new CompletableFuture<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  HBaseStore(
      Regions regions, Keeper keeper, Path scratch, long bufferBytes, Closeable connections) {
    this.regions = regions;
    this.scratch = scratch;
    this.bufferBytes = bufferBytes;
    this.connections = connections;
    clock = new Clock(regions, this::noteExpulsion);
    members = new Members(keeper, clock, this::noteExpulsion);
    activities = new Activities(keeper, members);
    resolver = new Resolver(regions, activities);
    deadlocks = new Deadlocks(activities);
    cluster = new KeeperCluster(keeper, members, regions, expulsion);
    janitor = new Janitor(this);
    janitor.start();
  }

  private void noteExpulsion() {
    if (!closed.get()) {
      String reason =
          "this node was out of touch with ZooKeeper for too long, and the others have gone on without it";
      regions.refuseCalls(reason);
      expulsion.complete(reason);
    }
  }

  WriteBuffer newWriteBuffer() {
    return new WriteBuffer(scratch, bufferBytes);
  }

  @Override
  public boolean has(Capability capability) {
    return capability == Capability.REMOTE_FRAGMENTS;
  }

  @Override
  public Cluster cluster() {
    return cluster;
  }

  @Override
  public Transaction newTransaction() {
    return new HBaseTransaction(this);
  }

  @Override
  public HBaseSnapshot snapshot() {
    return HBaseSnapshot.take(this);
  }

  @Override
  public Snapshot newestSnapshot() {
    return snapshot();
  }

  /** Every commit is durable when it returns, so this only shows that the cluster answers. */
  @Override
  public void sync() {
    clock.now();
  }

  /** HBase's log is always synced, which keeps the weaker promise too. */
  @Override
  public void setSyncOnCommit(boolean on) {}

  @Override
  public long syncCount() {
    return onePhaseCommits.sum() + twoPhaseCommits.sum();
  }

  @Override
  public Map<String, Long> tallies() {
    return Map.of(
        "round_trips", regions.roundTrips.sum(),
        "bytes_scanned", regions.bytesScanned.sum(),
        "bytes_received", regions.bytesReceived.sum(),
        "one_phase_commits", onePhaseCommits.sum(),
        "two_phase_commits", twoPhaseCommits.sum());
  }

  @Override
  public void addCommitListener(CommitListener listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void removeCommitListener(CommitListener listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Backup backUp(Path directory, int keep, Backup.Watcher watcher) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setDeadlockListener(Consumer<List<LockWait>> listener) {
    deadlocks.setListener(listener);
  }

  @Override
  public BulkLoad newBulkLoad(BooleanSupplier cancelled) {
    return new HBaseBulkLoad(this, new EntrySorter(scratch, bufferBytes, () -> {}), cancelled);
  }

  @Override
  public Path scratchDirectory() {
    return scratch;
  }

  @Override
  public long approximateSize(KeyRange range) {
    long bytes = 0;
    for (Span rest = Spans.of(range, false); !Spans.isEmpty(rest); ) {
      Answer part = regions.call(rest, Call.newBuilder().setSize(rest));
      bytes += part.getNumber();
      rest = part.getRest();
    }
    return bytes;
  }

  @Override
  public List<KeyRange> regions(KeyRange range, int count) {
    Span span = Spans.of(range, false);
    NavigableSet<ByteString> cuts = landmarks.within(span);
    for (ByteString key = span.getLow(); !Spans.isEmpty(span); ) {
      key = ByteString.copyFrom(regions.locate(key, false).getEndKey());
      if (key.isEmpty() || Spans.ORDER.compare(key, span.getHigh()) >= 0) {
        break;
      }
      cuts.add(key);
    }
    List<byte[]> ends = cuts.stream().map(ByteString::toByteArray).toList();
    int perPart = ends.size() / count + 1;
    return range.splitAt(
        IntStream.range(0, ends.size())
            .filter(i -> (i + 1) % perPart == 0)
            .mapToObj(ends::get)
            .toList());
  }

  @Override
  public long counter(byte[] key) {
    return raiseCounter(ByteString.copyFrom(key), 0);
  }

  /** Returns the value that it had. */
  long raiseCounter(ByteString key, long value) {
    return regions
        .call(
            key,
            Call.newBuilder().setCounter(CounterChange.newBuilder().setKey(key).setValue(value)))
        .getNumber();
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      cluster.close();
      regions.drain();
      regions.refuseCalls("the store is closed");
      janitor.close();
      try {
        connections.close();
      } catch (IOException e) {
        LOG.warn("The connection to HBase could not be closed", e);
      }
    }
  }
}
