package dev.quarry.hbase;

import static dev.quarry.kv.ReadMode.FOR_UPDATE;
import static dev.quarry.kv.contract.Client.key;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.quarry.cluster.SharedCluster;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Write;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.contract.Client;
import dev.quarry.kv.contract.StoreContract;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The contract on real region servers, with key 20 starting a region, and what only they can do.
 */
final class HBaseStoreTest extends StoreContract {
  private static final String NAME = "contract";
  private static final TableName TABLE = TableName.valueOf(NAME);
  private static final long SMALL_HEAP = 2 << 20;

  private static String quorum;
  private static Connection connection;
  private static Admin admin;

  private boolean isEmptied;

  @BeforeAll
  static void makeTable(@TempDir Path scratch) throws Exception {
    quorum = URI.create(SharedCluster.get().url(NAME)).getAuthority();
    Configuration settings = HBaseConfiguration.create();
    settings.set(HConstants.ZOOKEEPER_QUORUM, quorum);
    connection = ConnectionFactory.createConnection(settings);
    admin = connection.getAdmin();
    openNode(scratch).close();
    split(20);
  }

  @AfterAll
  static void disconnect() throws IOException {
    if (connection != null) {
      connection.close();
    }
  }

  private static HBaseStore openNode(Path scratch) {
    return (HBaseStore)
        new HBaseProvider().open("hbase://" + quorum + "/" + NAME, scratch, SMALL_HEAP);
  }

  @Override
  protected Store open() {
    HBaseStore node = openNode(directory);
    if (!isEmptied) {
      isEmptied = true;
      node.janitor.sweep();
      Transaction transaction = node.newTransaction();
      transaction.dropSpace(Client.SPACE);
      transaction.commitAndWait();
      Drops.completeAll(node);
    }
    return node;
  }

  /** Each step is a call here. */
  @Override
  protected int randomRounds() {
    return 6;
  }

  private static RegionInfo regionOf(int number) throws IOException {
    return locate(TABLE, key(number)).getRegion();
  }

  /** A region that has just been split off can be split again only once it has been compacted. */
  private static void split(int number) throws Exception {
    while (!Arrays.equals(regionOf(number).getStartKey(), key(number))) {
      try {
        admin.splitRegionAsync(regionOf(number).getRegionName(), key(number)).get();
      } catch (IOException | ExecutionException e) {
        admin.majorCompact(TABLE);
        Thread.sleep(200);
      }
    }
  }

  private static void reopen(int number) throws IOException {
    admin.move(regionOf(number).getEncodedNameAsBytes());
  }

  private long tally(String name) {
    return store.tallies().get(name);
  }

  @Test
  void aPointReadTakesTwoTripsAndOneRegionCommitsInOnePhase() {
    long onePhase = tally("one_phase_commits");
    long twoPhase = tally("two_phase_commits");
    a.put(11, "x").put(12, "y").commit();
    assertThat(tally("one_phase_commits")).isEqualTo(onePhase + 1);
    a.put(11, "x").put(21, "y").commit();
    assertThat(tally("two_phase_commits")).isEqualTo(twoPhase + 1);
    assertThat(b.scan(0, 99, FOR_UPDATE)).hasSize(6);

    try (HBaseStore other = openNode(directory)) {
      Client reader = new Client(other);
      long before = other.regions.roundTrips.sum();
      assertThat(reader.get(12)).isEqualTo("y");
      assertThat(other.regions.roundTrips.sum() - before).isEqualTo(2);
    }
  }

  /** Each server then says that the region has gone to the other. */
  @Test
  void findsARegionThatMovedThereAndBackAndThenSplit() throws Exception {
    a.put(800_001, "kept").commit();
    for (int move = 0; move < 2; move++) {
      try (RegionLocator locator = connection.getRegionLocator(TABLE)) {
        HRegionLocation here = locator.getRegionLocation(key(800_001), true);
        ServerName there =
            admin.getRegionServers().stream()
                .filter(server -> !server.equals(here.getServerName()))
                .findAny()
                .orElseThrow();
        admin.move(here.getRegion().getEncodedNameAsBytes(), there);
      }
    }
    split(800_005);
    assertThat(b.get(800_001, FOR_UPDATE)).isEqualTo("kept");
  }

  @Test
  void locksAndSnapshotsOutlastASplitAndAMove() throws Exception {
    assertThat(c.scanAll()).hasSize(3);
    a.put(900_001, "left").put(900_009, "right").get(30, FOR_UPDATE);
    split(900_005);
    reopen(900_009);

    for (int locked : List.of(30, 900_001, 900_009)) {
      assertThat(b.wouldWait(client -> client.put(locked, "b"))).isTrue();
      b.transaction.rollback();
    }
    a.commit();
    assertThat(b.scan(0, 999_999, true, FOR_UPDATE, 3))
        .containsExactly("900009=right", "900001=left", "30=c");
    assertThat(c.scanAll()).hasSize(3);
  }

  private static HRegionLocation locate(TableName table, byte[] row) throws IOException {
    try (RegionLocator locator = connection.getRegionLocator(table)) {
      return locator.getRegionLocation(row, true);
    }
  }

  @Test
  void aPausedServerDoesNotAnswerForRegionsThatItHasLost() throws Exception {
    ServerName sound = locate(TableName.META_TABLE_NAME, new byte[0]).getServerName();
    ServerName paused =
        admin.getRegionServers().stream().filter(each -> !each.equals(sound)).findAny().get();
    admin.move(
        locate(TABLE, Layout.CLOCK.toByteArray()).getRegion().getEncodedNameAsBytes(), sound);
    admin.move(regionOf(30).getEncodedNameAsBytes(), paused);
    assertThat(a.get(30)).isEqualTo("c");
    a.commit();

    CompletableFuture<String> read;
    SharedCluster.signalRegionServer(paused.getPort(), "STOP");
    try (ZooKeeper keeper = new ZooKeeper(quorum, 15_000, event -> {})) {
      // The end of its session would do this, after longer than a test should take.
      keeper.delete("/hbase/rs/" + paused, -1);
      Thread.sleep(1000);
      while (!sound.equals(locate(TABLE, key(30)).getServerName())) {
        Thread.sleep(50);
      }
      try (Store other = openNode(directory)) {
        new Client(other).put(30, "new").commit();
      }
      a.transaction.snapshot();
      read = CompletableFuture.supplyAsync(() -> a.get(30));
      Thread.sleep(100);
    } finally {
      SharedCluster.signalRegionServer(paused.getPort(), "CONT");
    }
    assertThat(read.get()).isEqualTo("new");
    while (admin.getRegionServers().size() < 2) {
      Thread.sleep(100);
    }
  }

  @Test
  void aDeadlockAcrossNodesHasOneVictim() throws Exception {
    try (Store other = openNode(directory)) {
      Client remote = new Client(other);
      a.put(10, "a").put(11, "a");
      remote.put(20, "remote");
      Future<Client> larger = a.waitsIn(() -> a.put(20, "a"));
      assertFails(Reason.DEADLOCK, () -> remote.put(10, "remote"));
      remote.transaction.rollback();
      larger.get().commit();
      assertThat(remote.scanAll()).containsExactly("10=a", "11=a", "20=a", "30=c");
    }
  }

  /** Takes the steps of a commit that writes keys 10 and 30, as a node that then dies. */
  private void dieInCommit(String value, boolean afterDeciding) {
    try (HBaseStore dying = openNode(directory)) {
      Call.Builder call = Call.newBuilder().setTransaction(dying.activities.begin(0).id);
      ByteString primary = ByteString.copyFrom(key(10));
      ByteString secondary = ByteString.copyFrom(key(30));
      Write.Builder write =
          Write.newBuilder().setKind(Write.Kind.PUT).setValue(ByteString.copyFromUtf8(value));
      Batch.Builder batch = Batch.newBuilder().setPrimary(primary);
      dying.regions.call(
          secondary,
          call.setBatch(batch.setStep(Batch.Step.PREWRITE).addWrites(write.setKey(secondary))));
      batch.setWrites(0, write.setKey(primary));
      batch.setIncarnation(
          dying
              .regions
              .call(primary, call.setBatch(batch.setStep(Batch.Step.LOCK)))
              .getIncarnation());
      assertThat(new Client(store).scan(30, 31, ReadMode.SNAPSHOT)).containsExactly("30=c");
      if (afterDeciding) {
        dying.regions.call(
            primary, call.setBatch(batch.setStep(Batch.Step.COMMIT).setTime(dying.clock.now())));
      }
    }
  }

  @Test
  void aDeadNodesCommitIsFinishedOrUndone() throws IOException {
    store.cluster().join(new Listener());
    assertThat(a.scan(0, 99, FOR_UPDATE)).hasSize(3);
    a.commit();
    dieInCommit("undone", false);
    assertThat(a.scan(0, 99, FOR_UPDATE)).containsExactly("10=a", "20=b", "30=c");
    a.commit();

    dieInCommit("kept", true);
    reopen(30);
    assertThat(a.scanAll()).containsExactly("10=kept", "20=b", "30=kept");
  }

  /** Acknowledges every notice, and lists what it hears. */
  private static final class Listener implements Cluster.Member {
    final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

    @Override
    public void follow(Cluster.ForeignNotice notice) {
      heard.add(new String(notice.content(), UTF_8));
      notice.acknowledge();
      notice.awaitWithdrawal();
      heard.add("withdrawn");
    }

    @Override
    public void left(long node) {
      heard.add("left " + node);
    }
  }

  @Test
  void noticesAndLeasesGoWithTheirNode() throws InterruptedException {
    Listener listener = new Listener();
    Cluster cluster = store.cluster();
    long node;
    try (Store other = openNode(directory)) {
      node = other.cluster().node();
      Cluster.Notice notice = other.cluster().post("hello".getBytes(UTF_8));
      assertThat(notice.awaitAcknowledged(Duration.ZERO)).isFalse();
      cluster.join(listener);
      assertThat(notice.awaitAcknowledged(Duration.ofMinutes(1))).isTrue();
      assertThat(other.cluster().tryLease("a/b", 7)).isTrue();
      assertThat(cluster.tryLease("a/b", 8)).isFalse();
      assertThat(cluster.leaseHolder("a/b")).hasValue(7);
    }
    assertThat(List.of(listener.heard.take(), listener.heard.take(), listener.heard.take()))
        .containsExactly("hello", "left " + node, "withdrawn");
    assertThat(cluster.isMember(node)).isFalse();
    assertThat(cluster.tryLease("a/b", 8)).isTrue();
    cluster.release("a/b");
    assertThat(cluster.leaseHolder("a/b")).isEmpty();
  }

  @Test
  void anExpelledNodeCanNeitherReadNorCommit() {
    try (HBaseStore other = openNode(directory)) {
      List<String> reasons = new ArrayList<>();
      other.cluster().setExpulsionListener(reasons::add);
      Client late = new Client(other).put(10, "late");
      ((HBaseStore) store).clock.expel(other.cluster().node());

      assertFails(Reason.CLOSED, late::commit);
      assertFails(Reason.CLOSED, other::snapshot);
      assertThat(reasons).hasSize(1);
      assertThat(a.get(10)).isEqualTo("a");
    }
  }

  @Test
  void theLoserOfARaceBetweenLargeInsertsFails() {
    a.transaction.beginStatement();
    IntStream.range(100, 200)
        .forEach(i -> a.transaction.insert(key(i), 8, key(i), 0, LockMode.SHARED));
    assertThat(b.insert(150, "first")).isTrue();
    b.commit();

    assertFails(Reason.CONFLICT, a::commit);
    assertThat(c.scan(100, 200, FOR_UPDATE)).containsExactly("150=first");
  }

  @Test
  void changedKeysIncludeDeletedOnes() {
    try (Snapshot before = store.snapshot()) {
      a.delete(10).put(25, "new").commit();
      try (Snapshot after = store.snapshot()) {
        KeyRange all = KeyRange.ofSpace(Client.SPACE);
        assertThat(after.keysChangedSince(before, all, 2)).containsExactly(key(10), key(25));
        assertThat(after.keysChangedSince(before, all, 1)).isNull();
      }
    }
  }

  @Test
  void versionsGoOnceNoSnapshotNeedsThem() throws Exception {
    IntStream.range(0, 5).forEach(i -> a.put(10, "before " + i).commit());
    assertThat(b.get(10)).isEqualTo("before 4");
    a.put(10, "after").commit();
    ((HBaseStore) store).janitor.sweep();
    admin.flush(TABLE);

    assertThat(b.get(10)).isEqualTo("before 4");
    try (Table table = connection.getTable(TABLE)) {
      // The snapshot pins a time from just before it was taken.
      assertThat(table.get(new Get(key(10)).addFamily(Layout.DATA).readAllVersions()).size())
          .isBetween(2, 3);
    }
  }

  @Test
  void whatCannotBeOpenedOrStoredIsRefusedByName() throws IOException {
    assertThatThrownBy(() -> new HBaseProvider().open("hbase://nameless", directory, SMALL_HEAP))
        .hasMessageContaining("is not of the form");
    try (Table table = connection.getTable(TABLE)) {
      Get newer =
          new Get(key(10))
              .setAttribute(
                  Layout.CALL,
                  Call.newBuilder().setVersion(Layout.CALL_VERSION + 1).build().toByteArray());
      assertThatThrownBy(() -> table.get(newer))
          .satisfies(
              failure ->
                  assertThat(Regions.firstLine(failure))
                      .isEqualTo(
                          "the region servers' quarry-region.jar is of another version than this Quarry"));
    }
    assertFails(Reason.TOO_LARGE, () -> a.put(10, "x".repeat(Layout.MAX_VALUE_LENGTH + 1)));
    a.put(10, "x".repeat(Layout.MAX_VALUE_LENGTH))
        .put(30, "y".repeat(Layout.MAX_VALUE_LENGTH))
        .commit();
    assertThat(b.get(30)).hasSize(Layout.MAX_VALUE_LENGTH);
  }
}
