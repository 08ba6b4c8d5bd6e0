package dev.quarry.hbase.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.calls.Regions;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.CounterChange;
import dev.quarry.kv.Cluster;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The cluster as the SQL layer sees it. */
public final class KeeperCluster implements Cluster {
  private final Keeper keeper;
  private final Members members;
  private final Regions regions;
  private final Board board;
  private final CompletableFuture<String> expulsion;

  /** The names that this node has taken, or is taking. */
  private final Set<String> leased = ConcurrentHashMap.newKeySet();

  public KeeperCluster(
      Keeper keeper, Members members, Regions regions, CompletableFuture<String> expulsion) {
    this.keeper = keeper;
    this.members = members;
    this.regions = regions;
    this.expulsion = expulsion;
    board = new Board(keeper, members);
  }

  @Override
  public long node() {
    return members.self();
  }

  @Override
  public boolean isMember(long node) {
    return members.contains(node);
  }

  @Override
  public void join(Member member) {
    board.join(member);
  }

  @Override
  public Notice post(byte[] content) {
    regions.checkOpen();
    return board.post(content);
  }

  private static String leasePath(String name) {
    return Keeper.LEASES + "/" + HexFormat.of().formatHex(name.getBytes(UTF_8)) + "_";
  }

  /** A second entry, which only this node can have, makes it safe to repeat either step. */
  @Override
  public boolean tryLease(String name, long owner) {
    regions.checkOpen();
    if (!leased.add(name)) {
      return false;
    }
    boolean taken = false;
    try {
      taken =
          keeper.createBoth(leasePath(name), leasePath(name) + node(), Longs.toByteArray(owner));
      return taken;
    } finally {
      if (!taken) {
        leased.remove(name);
      }
    }
  }

  @Override
  public void release(String name) {
    try {
      keeper.deleteBoth(leasePath(name), leasePath(name) + node());
    } finally {
      leased.remove(name);
    }
  }

  @Override
  public OptionalLong leaseHolder(String name) {
    keeper.catchUp();
    byte[] owner = keeper.get(leasePath(name));
    return owner == null ? OptionalLong.empty() : OptionalLong.of(Longs.fromByteArray(owner));
  }

  @Override
  public long compareAndExchange(byte[] counter, long expected, long value) {
    ByteString key = ByteString.copyFrom(counter);
    CounterChange.Builder change =
        CounterChange.newBuilder().setKey(key).setExpected(expected).setValue(value);
    return regions.call(key, Call.newBuilder().setCounter(change)).getNumber();
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // there is nobody to tell of the listener's failure
  public void setExpulsionListener(Consumer<String> listener) {
    expulsion.thenAccept(listener);
  }

  public void close() {
    board.close();
  }
}
