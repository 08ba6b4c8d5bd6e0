package dev.quarry.coprocessor.columns;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.quarry.coprocessor.columns.Saved.ColumnRecord;
import dev.quarry.coprocessor.columns.Saved.SegmentRecord;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file for each segment, with its columns one after another. Nothing is synced: whoever knows a
 * file also knows its columns' checksums, and any failure only means that the rows must be read.
 */
final class SegmentFiles implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SegmentFiles.class);

  private final Store store;

  /** Null if the store has no place for files. */
  final @Nullable Path directory;

  /** Commits drop segments, and must not wait for the disk. */
  private final ExecutorService deleter =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setNameFormat("quarry-segment-files").setDaemon(true).build(),
          new ThreadPoolExecutor.DiscardPolicy());

  SegmentFiles(Store store) {
    this.store = store;
    directory = store.cacheDirectory();
  }

  /** False also while the disk is nearly full. */
  boolean canWrite() {
    if (directory == null) {
      return false;
    }
    try {
      Path unused = store.scratchDirectory();
      return true;
    } catch (StoreException e) {
      return false;
    }
  }

  /** Null if it has failed. */
  @Nullable SegmentRecord write(Segment segment) {
    if (directory == null || !canWrite()) {
      return null;
    }
    SegmentRecord.Builder record = SegmentRecord.newBuilder().setRows(segment.size());
    try {
      // Such a file has a new name, and is its owner's alone.
      Path file = Files.createTempFile(Files.createDirectories(directory), "", ".segment");
      record.setFile(file.getFileName().toString());
      try (OutputStream out = Files.newOutputStream(file)) {
        long offset = 0;
        for (int position = 0; position < segment.width(); position++) {
          EncodedColumn column = segment.column(position);
          ByteBuffer bytes = column.toBytes();
          @SuppressWarnings("ByteBufferBackingArray") // it was allocated for this, on the heap
          byte[] array = bytes.array();
          out.write(array, 0, bytes.limit());
          record.addColumns(
              ColumnRecord.newBuilder()
                  .setOffset(offset)
                  .setLength(bytes.limit())
                  .setChecksum(checksum(array, bytes.limit()))
                  .setMin(column.min())
                  .setMax(column.max()));
          offset += bytes.limit();
        }
      }
      return record.build();
    } catch (IOException e) {
      LOG.debug("A segment of the column copy cannot be written", e);
      if (!record.getFile().isEmpty()) {
        delete(record.build());
      }
      return null;
    }
  }

  /** Null if the file is missing or damaged. */
  @Nullable EncodedColumn read(SegmentRecord segment, int position) {
    ColumnRecord column = segment.getColumns(position);
    byte[] bytes = new byte[column.getLength()];
    try (RandomAccessFile in = new RandomAccessFile(pathOf(segment).toFile(), "r")) {
      in.seek(column.getOffset());
      in.readFully(bytes);
    } catch (IOException e) {
      LOG.debug("A segment of the column copy cannot be read", e);
      return null;
    }
    return checksum(bytes, bytes.length) == column.getChecksum()
        ? EncodedColumn.read(ByteBuffer.wrap(bytes))
        : null;
  }

  static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  private Path pathOf(SegmentRecord segment) {
    return requireNonNull(directory).resolve(segment.getFile());
  }

  void delete(SegmentRecord segment) {
    delete(pathOf(segment));
  }

  /** Returns at once. What is left over goes at the next start. */
  void delete(Path file) {
    deleter.execute(
        () -> {
          try {
            Files.deleteIfExists(file);
          } catch (IOException e) {
            LOG.debug("{} cannot be deleted", file, e);
          }
        });
  }

  @Override
  public void close() {
    deleter.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(deleter);
  }
}
