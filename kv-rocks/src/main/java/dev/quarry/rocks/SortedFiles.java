package dev.quarry.rocks;

import dev.quarry.kv.Keys;
import dev.quarry.kv.Parallel;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.buffer.EntryScan;
import dev.quarry.kv.buffer.SpilledEntries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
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
  private final Path folder;
  private final DiskReserve reserve;
  private final BooleanSupplier cancelled;
  private final List<String> paths = new ArrayList<>();
  private final AtomicInteger lastNumber = new AtomicInteger();
  private final Set<Integer> spaces = ConcurrentHashMap.newKeySet();

  SortedFiles(Rocks rocks, Path directory, DiskReserve reserve, BooleanSupplier cancelled) {
    this.reserve = reserve;
    this.rocks = rocks;
    folder = directory.resolve(UUID.randomUUID().toString());
    this.cancelled = cancelled;
  }

  void build(SpilledEntries writes) {
    rocks.createFolder(folder);
    Parallel.map(
            writes.partition(BYTES_PER_FILE),
            part -> rocks.call(db -> writeFile(writes.scanSpilled(part))))
        .forEach(file -> file.ifPresent(paths::add));
  }

  private Optional<String> writeFile(EntryScan entries) throws RocksDBException {
    if (!entries.next()) {
      return Optional.empty();
    }
    spaces.add(Keys.space(entries.key().data()));
    String path = folder.resolve(lastNumber.incrementAndGet() + ".sst").toString();
    try (EnvOptions environment = new EnvOptions();
        SstFileWriter writer = new SstFileWriter(environment, rocks.options);
        NativeBytes key = new NativeBytes();
        NativeBytes value = new NativeBytes()) {
      writer.open(path);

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
    return Optional.of(path);
  }

  private void checkStillWanted() {
    rocks.gate.checkOpen();
    reserve.check();
    if (cancelled.getAsBoolean()) {
      throw new StoreException(StoreException.Reason.CANCELLED, "the commit was cancelled");
    }
  }

  List<String> paths() {
    return paths;
  }

  Set<Integer> spaces() {
    return spaces;
  }

  /** Adds all files to the database in one atomic, durable step. */
  void ingest() {
    if (paths.isEmpty()) {
      return;
    }
    try (IngestExternalFileOptions options = new IngestExternalFileOptions().setMoveFiles(true)) {
      rocks.writer.change(spaces, db -> db.ingestExternalFile(paths, options));
    }
  }

  @Override
  public void close() {
    rocks.deleteFolder(folder);
  }
}
