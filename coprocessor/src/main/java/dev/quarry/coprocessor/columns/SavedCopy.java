package dev.quarry.coprocessor.columns;

import com.google.protobuf.ByteString;
import dev.quarry.catalog.CacheSeal;
import dev.quarry.coprocessor.columns.Saved.CopyRecord;
import dev.quarry.coprocessor.columns.Saved.TableRecord;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The list of segment files that a clean stop leaves for the next start. It holds only for the very
 * state of the store that it was written for. The version tells that nobody has written since, and
 * the {@link CacheSeal} that this is not another history which has reached the same version.
 */
final class SavedCopy {
  /** Covers the list and the segments' files. A copy in any other format is thrown away. */
  static final int FORMAT = 2;

  private static final Logger LOG = LoggerFactory.getLogger(SavedCopy.class);
  private static final String LIST = "segments";

  private SavedCopy() {}

  static void write(Store store, Path directory, Collection<TableCopy> copies) {
    try {
      CopyRecord.Builder record =
          CopyRecord.newBuilder().setFormat(FORMAT).setSeal(CacheSeal.renew(store));
      // Every commit of this snapshot has been noted in the tiles that are listed afterwards.
      try (Snapshot snapshot = store.newestSnapshot()) {
        record.setVersion(snapshot.version());
        copies.forEach(copy -> copy.save(snapshot).ifPresent(record::addTables));
      }
      byte[] list = record.build().toByteArray();
      Path draft = Files.createTempFile(Files.createDirectories(directory), "", ".draft");
      Files.write(
          draft,
          ByteBuffer.allocate(list.length + Integer.BYTES)
              .put(list)
              .putInt(SegmentFiles.checksum(list, list.length))
              .array());
      Files.move(draft, directory.resolve(LIST), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | StoreException e) {
      LOG.warn("The column copy is not saved, and will be built anew: {}", e.toString());
    }
  }

  /** The tables that were saved for the store as it is now. It deletes all files but theirs. */
  static List<TableRecord> take(Store store, Path directory, SegmentFiles files) {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(directory)) {
      Path list = directory.resolve(LIST);
      byte[] bytes = Files.exists(list) ? Files.readAllBytes(list) : new byte[0];
      Files.deleteIfExists(list);
      List<TableRecord> tables = parse(bytes, store);
      Set<String> used =
          tables.stream()
              .flatMap(table -> table.getTilesList().stream())
              .map(tile -> tile.getSegment().getFile())
              .collect(Collectors.toSet());
      all.filter(file -> !file.equals(list) && !used.contains(file.getFileName().toString()))
          .forEach(files::delete);
      return tables;
    } catch (IOException e) {
      LOG.warn("The saved column copy cannot be read, and will be built anew: {}", e.toString());
      return List.of();
    }
  }

  private static List<TableRecord> parse(byte[] bytes, Store store) throws IOException {
    int length = bytes.length - Integer.BYTES;
    if (length <= 0
        || ByteBuffer.wrap(bytes).getInt(length) != SegmentFiles.checksum(bytes, length)) {
      return List.of();
    }
    CopyRecord record = CopyRecord.parseFrom(ByteString.copyFrom(bytes, 0, length));
    try (Snapshot snapshot = store.newestSnapshot()) {
      return record.getFormat() == FORMAT
              && record.getVersion() == snapshot.version()
              && record.getSeal().equals(CacheSeal.in(snapshot))
          ? record.getTablesList()
          : List.of();
    }
  }
}
