package dev.quarry.hbase;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.proto.Batch;
import dev.quarry.hbase.proto.Write;
import dev.quarry.kv.BulkLoad;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Parallel;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.buffer.EntryScan;
import dev.quarry.kv.buffer.EntrySorter;
import java.util.function.BooleanSupplier;

/** Sorts its entries on this node's disk, and sends them to their regions without locks. */
final class HBaseBulkLoad implements BulkLoad {
  private static final long PART_BYTES = 32 << 20;

  private final HBaseStore store;
  private final EntrySorter sorter;
  private final BooleanSupplier cancelled;

  HBaseBulkLoad(HBaseStore store, EntrySorter sorter, BooleanSupplier cancelled) {
    this.store = store;
    this.sorter = sorter;
    this.cancelled = cancelled;
  }

  @Override
  public Lane newLane() {
    return sorter.newLane();
  }

  @Override
  public void store() {
    long time = store.clock.now();
    Parallel.map(sorter.partition(PART_BYTES), part -> send(part, time));
  }

  private KeyRange send(KeyRange part, long time) {
    Batches batches =
        new Batches(store.regions, Batch.newBuilder().setStep(Batch.Step.LOAD).setTime(time), null);
    for (EntryScan entry = sorter.scanSpilled(part); entry.next(); ) {
      if (cancelled.getAsBoolean()) {
        throw new StoreException(Reason.CANCELLED, "the load was cancelled");
      }
      Batches.checkSize(entry.key().length(), entry.value().length());
      batches.add(
          Write.newBuilder()
              .setKind(Write.Kind.PUT)
              .setKey(ByteString.copyFrom(entry.key().data(), 0, entry.key().length()))
              .setValue(ByteString.copyFrom(entry.value().data(), 0, entry.value().length()))
              .build());
    }
    batches.flush();
    return part;
  }

  @Override
  public void close() {
    sorter.close();
  }
}
