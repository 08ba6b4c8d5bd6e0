package dev.quarry.hbase.calls;

import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/** Sends calls to the regions of Quarry's table. HBase's client finds them, and retries. */
public final class Regions {
  /** Keys hardly ever lie between a key and this approximation of the one below it. */
  private static final byte[] HIGHEST_TAIL = Longs.toByteArray(-1);

  public final LongAdder roundTrips = new LongAdder();
  public final LongAdder bytesScanned = new LongAdder();
  public final LongAdder bytesReceived = new LongAdder();

  private final Connection connection;
  private final TableName table;
  private final AtomicLong expelledBefore = new AtomicLong();
  private final ExecutorService background =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("quarry-hbase-%d").setDaemon(true).build());

  /** By where each region starts, as last answered. */
  private final Map<ByteString, Long> incarnations = new ConcurrentHashMap<>();

  /** The calls that are under way. */
  private final Map<Thread, Sent> sent = new ConcurrentHashMap<>();

  private record Sent(ByteString key, long nanoTime) {}

  private volatile @Nullable String closedBecause;

  public Regions(Connection connection, TableName table) {
    this.connection = connection;
    this.table = table;
  }

  /** Calls the region that has a key. */
  public Answer call(ByteString key, Call.Builder call) {
    checkOpen();
    call.setVersion(Layout.CALL_VERSION).setExpelledBefore(expelledBefore.get());
    Get get = new Get(key.toByteArray()).setAttribute(Layout.CALL, call.build().toByteArray());
    try (Table target = connection.getTable(table)) {
      roundTrips.increment();
      sent.put(Thread.currentThread(), new Sent(key, System.nanoTime()));
      Result result = target.get(get);
      Cell cell = result.getColumnLatestCell(Layout.DATA, null);
      // Without the observer, HBase answers the Get itself.
      if (cell == null || cell.getTimestamp() != HConstants.LATEST_TIMESTAMP) {
        throw new StoreException(Reason.UNAVAILABLE, "a region server lacks quarry-region.jar");
      }
      Answer answer =
          Answer.parser()
              .parseFrom(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
      bytesReceived.add(cell.getValueLength());
      bytesScanned.add(answer.getBytesScanned());
      incarnations.put(answer.getRegionStart(), answer.getIncarnation());
      return answer;
    } catch (IOException | IllegalArgumentException e) {
      throw failure(e);
    } finally {
      sent.remove(Thread.currentThread());
    }
  }

  /**
   * Looks up the regions of the calls that have taken longer than that. A server says for two
   * minutes where a region has gone, even if it came back and then split. Two such servers send
   * HBase's client to and fro, and it never asks where the region really is.
   */
  public void relocateCallsOlderThan(Duration age) {
    for (Sent call : sent.values()) {
      if (System.nanoTime() - call.nanoTime > age.toNanos()) {
        locate(call.key, true);
      }
    }
  }

  /** Calls the region in which a span starts, as it is read. */
  public Answer call(Span span, Call.Builder call) {
    Answer answer = call(span.getBackward() ? justBelow(span.getHigh()) : span.getLow(), call);
    while (answer.getStatus() == Answer.Status.MOVED) {
      answer = call(answer.getRegionEnd(), call);
    }
    return answer;
  }

  private static ByteString justBelow(ByteString key) {
    int last = key.size() - 1;
    return key.byteAt(last) == 0
        ? key.substring(0, last)
        : key.substring(0, last)
            .concat(ByteString.copyFrom(new byte[] {(byte) (key.byteAt(last) - 1)}))
            .concat(ByteString.copyFrom(HIGHEST_TAIL));
  }

  /** Where a key's region lies as far as is known, which is only a guess unless it is looked up. */
  public RegionInfo locate(ByteString key, boolean looksUp) {
    checkOpen();
    try (RegionLocator locator = connection.getRegionLocator(table)) {
      return locator.getRegionLocation(key.toByteArray(), looksUp).getRegion();
    } catch (IOException | IllegalArgumentException e) {
      throw failure(e);
    }
  }

  /** Cuts items in the order of their keys into those of each region. */
  public <T> List<List<T>> group(List<T> items, Function<T, ByteString> key) {
    List<List<T>> groups = new ArrayList<>();
    for (int start = 0, next = 0; start < items.size(); start = next) {
      ByteString end = ByteString.copyFrom(locate(key.apply(items.get(start)), false).getEndKey());
      while (next < items.size() && Spans.isBefore(key.apply(items.get(next)), end)) {
        next++;
      }
      groups.add(items.subList(start, next));
    }
    return groups;
  }

  /** That of a key's region, or 0. */
  public long incarnation(ByteString key) {
    return incarnations.getOrDefault(ByteString.copyFrom(locate(key, false).getStartKey()), 0L);
  }

  /** Does the work for all parts at once. A failure is thrown when all have ended. */
  public <T, R> List<R> inParallel(List<T> parts, Function<T, R> work) {
    if (parts.size() == 1) {
      return List.of(work.apply(parts.get(0)));
    }
    List<CompletableFuture<R>> results =
        parts.stream().map(part -> inBackground(() -> work.apply(part))).toList();
    StoreException.await(CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new)));
    return results.stream().map(CompletableFuture::join).toList();
  }

  public <R> CompletableFuture<R> inBackground(Supplier<R> work) {
    try {
      return CompletableFuture.supplyAsync(work, background);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(failure(e));
    }
  }

  /** Has regions refuse the commits whose times were taken before one of an expulsion. */
  void noteExpulsion(long time) {
    expelledBefore.accumulateAndGet(time, Math::max);
  }

  public void checkOpen() {
    String reason = closedBecause;
    if (reason != null) {
      throw new StoreException(Reason.CLOSED, reason);
    }
  }

  private StoreException failure(Exception cause) {
    String reason = closedBecause;
    return reason != null
        ? new StoreException(Reason.CLOSED, reason)
        : new StoreException(Reason.UNAVAILABLE, "HBase failed: " + firstLine(cause), cause);
  }

  /** HBase's messages list every try, or hold a server's stack trace. */
  public static String firstLine(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    return Objects.requireNonNullElse(root.getMessage(), root.toString())
        .lines()
        .findFirst()
        .orElse("")
        .replaceAll("([a-z]+\\.)+[A-Z]\\w*Exception: ", "");
  }

  /** Lets the commits that have been decided finish, unless that takes long. */
  public void drain() {
    background.shutdown();
    boolean unused =
        Uninterruptibles.awaitTerminationUninterruptibly(background, Duration.ofSeconds(5));
  }

  /** Fails every later call. */
  public void refuseCalls(String reason) {
    closedBecause = reason;
  }
}
