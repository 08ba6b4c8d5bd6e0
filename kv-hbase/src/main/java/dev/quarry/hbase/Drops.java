package dev.quarry.hbase;

import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.Call;
import dev.quarry.hbase.proto.Purge;
import dev.quarry.hbase.proto.Span;
import dev.quarry.hbase.wire.Layout;
import dev.quarry.hbase.wire.Spans;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.StoreException.Reason;
import dev.quarry.kv.Transaction;
import java.util.Arrays;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes ranges, for which HBase has no single step. The commit leaves a note, which stays until
 * every key is gone.
 */
final class Drops {
  private static final Logger LOG = LoggerFactory.getLogger(Drops.class);

  /** So much of a whole space is deleted before the commit returns, and the rest by the janitor. */
  private static final int FIRST_PAGES = 4;

  private Drops() {}

  /** The note's key ends with the low bound, and its value is the high one. */
  static void note(KeyRange range, Transaction transaction) {
    byte[] key =
        com.google.common.primitives.Bytes.concat(Keys.prefix(Layout.DROPS_SPACE), range.low());
    transaction.put(key, key.length, range.high(), range.high().length);
  }

  /** Part of a space is still among keys that are read, and so must go at once. */
  static void begin(KeyRange range, long time, HBaseStore store) {
    boolean isWholeSpace =
        Spans.of(range, false).equals(Spans.of(KeyRange.ofSpace(Keys.space(range.low())), false));
    try {
      purge(range, time, isWholeSpace ? FIRST_PAGES : Long.MAX_VALUE, store);
    } catch (StoreException e) {
      if (!isWholeSpace) {
        throw new StoreException(
            Reason.OUTCOME_UNKNOWN,
            "the commit was made, but its drop is not complete: " + e.getMessage(),
            e);
      }
      LOG.debug("A drop is left for later", e);
    }
  }

  private static void purge(KeyRange range, long time, long maxPages, HBaseStore store) {
    Span rest = Spans.of(range, false);
    for (long pages = 0; pages < maxPages && !Spans.isEmpty(rest); pages++) {
      Answer page =
          store.regions.call(
              rest, Call.newBuilder().setPurge(Purge.newBuilder().setSpan(rest).setTime(time)));
      store.resolver.clearDecided(page);
      rest = page.getBlockersCount() > 0 ? rest : page.getRest();
    }
  }

  static void completeAll(HBaseStore store) {
    Transaction transaction = store.newTransaction();
    try (Cursor notes = transaction.openCursor(ReadMode.SNAPSHOT)) {
      long time = transaction.snapshot().version();
      for (notes.seek(KeyRange.ofSpace(Layout.DROPS_SPACE), false); notes.next(); ) {
        Bytes key = notes.key();
        KeyRange range =
            new KeyRange(
                Arrays.copyOfRange(key.data(), Keys.SPACE_LENGTH, key.length()),
                notes.value().toArray());
        purge(range, time, Long.MAX_VALUE, store);
        transaction.delete(key.data(), key.length());
      }
      transaction.commitAndWait();
    } finally {
      transaction.rollback();
    }
  }
}
