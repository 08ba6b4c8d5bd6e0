package dev.quarry.files.parquet;

import com.google.common.base.Throwables;
import dev.quarry.files.Crew;
import dev.quarry.files.FileColumn;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileScan;
import dev.quarry.files.FileTable;
import dev.quarry.files.Gzip;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** A Parquet file as a table. Lists, maps and structs become JSON. */
public final class ParquetTable implements FileTable {
  /** Chunks are shorter where rows are so long that they would take more than this. */
  private static final int CHUNK_BYTES = 4 << 20;

  private final Path path;
  private final FileRequest request;
  private final SchemaNode root;
  private final List<RowGroup> groups;
  private final List<FileColumn> columns = new ArrayList<>();

  private ParquetTable(Path path, FileRequest request, FileMetaData footer) throws IOException {
    this.path = path;
    this.request = request;
    root = SchemaNode.read(footer.getSchema().iterator(), 0);
    groups = Lists.filter(footer.getRow_groups(), group -> group.getNum_rows() > 0);
    if (root.isLeaf() || root.children().size() > FileColumn.MAX_COUNT) {
      throw new IOException("a table has from 1 to " + FileColumn.MAX_COUNT + " columns");
    }
    List<String> names = FileColumn.distinctNames(Lists.map(root.children(), SchemaNode::name));
    for (SchemaNode column : root.children()) {
      columns.add(
          new FileColumn(
              names.get(columns.size()),
              column.isFlat() ? Meaning.of(column.element()).type() : SqlType.JSON));
    }
  }

  public static FileTable open(Path path, FileRequest request) {
    try (FileChannel file = openChannel(path)) {
      return new ParquetTable(path, request, Footer.read(file));
    } catch (IOException e) {
      throw request.unreadable(e);
    } catch (RuntimeException e) {
      throw request.unreadable("its footer is damaged");
    }
  }

  /** A file that is gzipped as a whole cannot be read out of order, and so is unpacked first. */
  private static FileChannel openChannel(Path path) throws IOException {
    if (!Gzip.isCompressed(path)) {
      return FileChannel.open(path);
    }
    FileChannel copy =
        FileChannel.open(
            Files.createTempFile("quarry", ".parquet"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try (InputStream in = Gzip.open(path)) {
      in.transferTo(Channels.newOutputStream(copy));
      return copy;
    } catch (IOException e) {
      copy.close();
      throw e;
    }
  }

  @Override
  public List<FileColumn> columns() {
    return columns;
  }

  @Override
  public long rows() {
    return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  @Override
  public FileScan scan(List<Integer> positions, Crew crew) {
    try {
      return new Scan(positions, crew.memory());
    } catch (IOException e) {
      throw request.unreadable(e);
    }
  }

  private final class Scan implements FileScan {
    private final List<Integer> positions;
    private final MemoryBudget memory;
    private final List<ColumnScan> scans;
    private final ColumnChunk chunk;
    private final FileChannel file;
    private final Iterator<RowGroup> laterGroups = groups.iterator();
    private long rowsBefore;
    private long leftInGroup;
    private long chunkRows;

    Scan(List<Integer> positions, MemoryBudget memory) throws IOException {
      this.positions = positions;
      this.memory = memory;
      scans = Lists.map(positions, position -> new ColumnScan(root, root.children().get(position)));
      chunk = new ColumnChunk(0, scans.stream().map(scan -> scan.values).toArray(Vector[]::new));
      file = openChannel(path);
    }

    @Override
    public @Nullable Chunk next() {
      if (leftInGroup == 0) {
        if (!laterGroups.hasNext()) {
          return null;
        }
        RowGroup group = laterGroups.next();
        leftInGroup = group.getNum_rows();
        chunkRows =
            Math.max(
                1,
                Math.min(
                    Chunk.CAPACITY,
                    CHUNK_BYTES / Math.max(1, group.getTotal_byte_size() / leftInGroup)));
        forEachColumn(scan -> scan.start(file, group, memory));
      }
      int rows = (int) Math.min(leftInGroup, chunkRows);
      forEachColumn(scan -> scan.read(rows));
      leftInGroup -= rows;
      rowsBefore += rows;
      chunk.setSize(rows);
      return chunk;
    }

    private void forEachColumn(Consumer<ColumnScan> step) {
      for (int i = 0; i < scans.size(); i++) {
        ColumnScan scan = scans.get(i);
        scan.values.clear();
        try {
          step.accept(scan);
        } catch (RuntimeException failure) {
          // The library has no one exception for bytes that make no sense.
          int position = positions.get(i);
          String place =
              "row "
                  + (rowsBefore + scan.values.size() + 1)
                  + ", column "
                  + (position + 1)
                  + " ("
                  + columns.get(position).name()
                  + ")";
          Throwable cause = Throwables.getRootCause(failure);
          throw cause instanceof SqlException error
              ? request.fault(error.code(), place, String.valueOf(error.getMessage()))
              : request.fault(
                  ErrorCode.FILE_UNREADABLE,
                  place,
                  cause instanceof IOException reason
                      ? FileRequest.reasonFor(reason)
                      : "the file is damaged");
        }
      }
    }

    @Override
    public void close() {
      scans.forEach(ColumnScan::close);
      try {
        file.close();
      } catch (IOException e) {
        throw request.unreadable(e);
      }
    }
  }
}
