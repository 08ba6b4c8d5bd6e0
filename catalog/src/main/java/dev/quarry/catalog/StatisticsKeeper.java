package dev.quarry.catalog;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.statistics.Analyzer;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Transaction;
import dev.quarry.kv.WouldBlock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Analyses tables, on request and in the background once they have changed much. */
final class StatisticsKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(StatisticsKeeper.class);

  /** A table is analysed again once one row in this many has changed. */
  private static final int STALE_DIVISOR = 5;

  private static final int MIN_MODIFIED_ROWS = 50;

  /** A table that only churns gets at most one part in this many of a core's time. */
  private static final int REST_FACTOR = 200;

  private final Catalog catalog;
  private final ScheduledExecutorService background =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("quarry-statistics").setDaemon(true).build());

  StatisticsKeeper(Catalog catalog) {
    this.catalog = catalog;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the task catches its own failures
  void start() {
    background.scheduleWithFixedDelay(this::analyzeStaleTables, 1, 1, TimeUnit.SECONDS);
  }

  private void analyzeStaleTables() {
    catalog.states.forEach(
        (table, state) -> {
          try {
            if (isStale(state)) {
              analyze(
                  table, state, 1, () -> background.isShutdown() || withSameRows(table) == null);
            }
          } catch (RuntimeException e) {
            if (!background.isShutdown() && withSameRows(table) != null) {
              LOG.warn("Statistics for {} could not be gathered", table, e);
              state.countsIncomplete = false;
              state.modifiedRows.reset();
            }
          }
        });
  }

  /**
   * The table's current version, unless that has other rows. An analysis outlasts such changes as a
   * new index, or a series of them would keep starting it over.
   */
  private @Nullable Table withSameRows(Table table) {
    return catalog.schema().relation(table.database(), table.name()) instanceof Table current
            && current.clusteredKey().storageId() == table.clusteredKey().storageId()
            && Objects.equals(current.partitioning(), table.partitioning())
        ? current
        : null;
  }

  private static boolean isStale(TableState state) {
    long rows = state.analyzed.rowCount();
    long modified = state.modifiedRows.sum();
    if (modified < Math.max(MIN_MODIFIED_ROWS, rows / STALE_DIVISOR)) {
      return state.countsIncomplete;
    }
    return isMisleading(state) || System.nanoTime() - state.restedAt >= 0;
  }

  /** Whether the table has doubled or halved since it was analysed, or never has been. */
  static boolean isMisleading(TableState state) {
    long rows = state.analyzed.rowCount();
    long added = state.addedRows.sum();
    return added > rows || -added > rows / 2 || (rows == 0 && state.countsIncomplete);
  }

  void analyzeNow(Table table, BooleanSupplier cancelled) {
    TableState state = catalog.states.get(table);
    if (state == null) {
      return;
    }
    TableStatistics before = state.analyzed;
    synchronized (state) {
      // The background thread may have just done the work.
      if (state.analyzed == before || state.modifiedRows.sum() > 0) {
        analyze(table, state, Runtime.getRuntime().availableProcessors(), cancelled);
      }
    }
  }

  private void analyze(Table table, TableState state, int threads, BooleanSupplier cancelled) {
    synchronized (state) {
      long start = System.nanoTime();
      long added = state.addedRows.sum();
      long modified = state.modifiedRows.sum();
      TableStatistics statistics = Analyzer.analyze(catalog.store(), table, threads, cancelled);
      state.analyzed = statistics;
      state.addedRows.add(-added);
      state.modifiedRows.add(-modified);
      state.countsIncomplete = false;
      long end = System.nanoTime();
      state.restedAt = end + (end - start) * REST_FACTOR;
      save(Objects.requireNonNullElse(withSameRows(table), table), statistics);
    }
  }

  private void save(Table table, TableStatistics statistics) {
    Index rows = table.clusteredKey();
    byte[] key = CatalogKeys.statistics(rows.storageId());
    long storedBytes = catalog.store().approximateSize(KeyCodec.range(rows));
    byte[] value = Records.toRecord(statistics, storedBytes).toByteArray();
    Transaction transaction = catalog.store().newTransaction();
    // Using the table keeps a drop from leaving this record behind.
    try (CatalogSession session = catalog.newSession(transaction, background::isShutdown)) {
      transaction.setMayBlock(false);
      if (session.use(table, false)) {
        transaction.setMayBlock(true);
        transaction.put(key, key.length, value, value.length);
        transaction.commitAndWait();
        if (catalog.peers != null) {
          session.endTransaction(true);
          catalog.peers.mention(key);
        }
      }
    } catch (WouldBlock e) {
      LOG.debug("Statistics for {} are not saved, since its definition is changing", table);
    } finally {
      transaction.rollback();
    }
  }

  /** Takes over the statistics that another node has saved under these keys. */
  void adopt(List<ByteString> keys) {
    try (Snapshot snapshot = catalog.store().snapshot();
        Cursor cursor = snapshot.openCursor()) {
      catalog.states.forEach(
          (table, state) -> {
            byte[] key = CatalogKeys.statistics(table.clusteredKey().storageId());
            if (keys.contains(ByteString.copyFrom(key))) {
              state.adoptSavedStatistics(table, cursor);
            }
          });
    }
  }

  void close() {
    background.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(background);
  }
}
