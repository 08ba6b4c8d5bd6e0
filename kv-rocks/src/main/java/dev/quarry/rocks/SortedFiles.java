package dev.quarry.rocks;

import dev.quarry.kv.Keys;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.buffer.EntryScan;
import dev.quarry.kv.buffer.SpilledEntries;
import java.io.File;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.rocksdb.EnvOptions;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileWriter;

/**
 * The entries of a large transaction or a bulk load as RocksDB files that do not overlap, built on
 * all cores.
 */
final class SortedFiles implements AutoCloseable {
  private static final long BYTES_PER_FILE = 64 << 20;
  private static final int ENTRIES_PER_CHECK = 1 << 12;

  private final Rocks rocks;
  private final Path directory;
  private final DiskReserve reserve;
  private final BooleanSupplier cancelled;
  private final Queue<File> files = new ConcurrentLinkedQueue<>();
  private final Set<Integer> spaces = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

  SortedFiles(Rocks rocks, Path directory, DiskReserve reserve, BooleanSupplier cancelled) {
    this.reserve = reserve;
    this.rocks = rocks;
    this.directory = directory;
    this.cancelled = cancelled;
  }

  void build(SpilledEntries writes) {
    // Failures are collected, since a stream that throws leaves its other tasks running.
    writes.partition(BYTES_PER_FILE).parallelStream()
        .forEach(
            part -> {
              try {
                if (failure.get() == null) {
                  rocks.run(db -> writeFile(writes.scanSpilled(part)));
                }
              } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
              }
            });
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  private void writeFile(EntryScan entries) throws RocksDBException {
    if (!entries.next()) {
      return;
    }
    spaces.add(Keys.space(entries.key().data()));
    File file = directory.resolve(UUID.randomUUID() + ".sst").toFile();
    files.add(file);
    try (EnvOptions environment = new EnvOptions();
        SstFileWriter writer = new SstFileWriter(environment, rocks.options);
        NativeBytes key = new NativeBytes();
        NativeBytes value = new NativeBytes()) {
      writer.open(file.getPath());

      int count = 0;
      do {
        if (++count % ENTRIES_PER_CHECK == 0) {
          checkStillWanted();
        }
        if (entries.isDeletion()) {
          writer.delete(key.set(entries.key()));
        } else {
          writer.put(key.set(entries.key()), value.set(entries.value()));
        }
      } while (entries.next());
      writer.finish();
    }
  }

  private void checkStillWanted() {
    rocks.gate.checkOpen();
    reserve.check();
    if (cancelled.getAsBoolean()) {
      throw new StoreException(StoreException.Reason.CANCELLED, "the commit was cancelled");
    }
  }

  Set<Integer> spaces() {
    return spaces;
  }

  /** Adds all files to the database in one atomic, durable step. */
  void ingest() {
    if (files.isEmpty()) {
      return;
    }
    try (IngestExternalFileOptions options = new IngestExternalFileOptions().setMoveFiles(true)) {
      rocks.writer.change(
          spaces, db -> db.ingestExternalFile(files.stream().map(File::getPath).toList(), options));
    }
  }

  @Override
  public void close() {
    files.forEach(File::delete);
  }
}
