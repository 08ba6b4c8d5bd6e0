package dev.quarry.hbase;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Blocker;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Read;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The store at one time of the clock. */
final class HBaseSnapshot implements Snapshot {
  private final HBaseStore store;
  private final long pin;
  private final long time;
  private final AtomicBoolean closed = new AtomicBoolean();

  private HBaseSnapshot(HBaseStore store, long pin, long time) {
    this.store = store;
    this.pin = pin;
    this.time = time;
  }

  static HBaseSnapshot take(HBaseStore store) {
    long pin = store.clock.pin();
    try {
      return new HBaseSnapshot(store, pin, store.clock.now());
    } catch (RuntimeException e) {
      store.clock.unpin(pin);
      throw e;
    }
  }

  @Override
  public long version() {
    return time;
  }

  /** Reads the first page of a span. It never waits for a transaction, but asks how it stands. */
  Answer read(Read.Builder read) {
    read.setTime(time);
    while (true) {
      Answer answer = store.regions.call(read.getSpan(), Call.newBuilder().setRead(read));
      if (answer.getStatus() == Answer.Status.TOO_OLD) {
        throw new StoreException(Reason.CONFLICT, "the snapshot's versions are gone");
      } else if (answer.getBlockersCount() == 0) {
        return answer;
      }
      for (Blocker blocker : answer.getBlockersList()) {
        if (store.resolver.isUndecided(blocker, answer, time)) {
          read.addIgnored(blocker.getTransaction());
        }
      }
    }
  }

  private Iterator<Answer> pages(Read.Builder read) {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Answer computeNext() {
        if (Spans.isEmpty(read.getSpan())) {
          return endOfData();
        }
        Answer page = read(read);
        read.setSpan(page.getRest());
        return page;
      }
    };
  }

  @Override
  public Cursor openCursor() {
    return new SnapshotCursor(() -> this);
  }

  @Override
  public @Nullable List<byte[]> keysChangedSince(Snapshot earlier, KeyRange range, int limit) {
    List<byte[]> keys = new ArrayList<>();
    Iterator<Answer> pages =
        pages(
            Read.newBuilder()
                .setSpan(Spans.of(range, false))
                .setKeysOnly(true)
                .setChangedSince(earlier.version()));
    while (pages.hasNext() && keys.size() <= limit) {
      pages.next().getEntriesList().forEach(entry -> keys.add(entry.getKey().toByteArray()));
    }
    return keys.size() <= limit ? keys : null;
  }

  @Override
  public Iterator<byte[]> execute(byte[] request, KeyRange range, boolean backward) {
    return Iterators.transform(
        pages(
            Read.newBuilder()
                .setSpan(Spans.of(range, backward))
                .setFragment(ByteString.copyFrom(request))),
        page -> {
          store.landmarks.note(page);
          return page.getResult().toByteArray();
        });
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      store.clock.unpin(pin);
    }
  }
}
