package dev.quarry.files.formats;

import dev.quarry.files.Crew;
import dev.quarry.files.FileColumn;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileScan;
import dev.quarry.files.FileTable;
import dev.quarry.types.vector.Chunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fails a scan of a file that has changed since its columns were found, whose types might now lose
 * digits.
 */
record UnchangedFile(FileTable table, Path file, FileRequest request, Stamp stamp)
    implements FileTable {
  record Stamp(long size, FileTime modified) {
    static Stamp of(Path file, FileRequest request) {
      try {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
          throw request.unreadable("it is not a regular file");
        }
        return new Stamp(attributes.size(), attributes.lastModifiedTime());
      } catch (IOException e) {
        throw request.unreadable(e);
      }
    }
  }

  @Override
  public List<FileColumn> columns() {
    return table.columns();
  }

  @Override
  public long rows() {
    return table.rows();
  }

  @Override
  public FileScan scan(List<Integer> positions, Crew crew) {
    check();
    FileScan scan = table.scan(positions, crew);
    return new FileScan() {
      @Override
      public @Nullable Chunk next() {
        Chunk rows = scan.next();
        check();
        return rows;
      }

      @Override
      public void close() {
        scan.close();
      }
    };
  }

  private void check() {
    if (!Stamp.of(file, request).equals(stamp)) {
      throw request.unreadable("it changed while it was being read");
    }
  }
}
