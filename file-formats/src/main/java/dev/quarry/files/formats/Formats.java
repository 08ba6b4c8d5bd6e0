package dev.quarry.files.formats;

import dev.quarry.files.Crew;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileTable;
import dev.quarry.files.RowWriter;
import dev.quarry.files.parquet.ParquetTable;
import dev.quarry.files.parquet.ParquetWriter;
import dev.quarry.files.text.DelimitedWriter;
import dev.quarry.files.text.JsonLinesWriter;
import dev.quarry.files.text.TextFileTable;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.file.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Chooses the reader or the writer of a format. A format's library is loaded when it is first used.
 */
public final class Formats {
  private Formats() {}

  /** Finds a file's columns, which for a text file takes a pass over all of it. */
  public static FileTable open(Path file, FileRequest request, Crew crew) {
    UnchangedFile.Stamp stamp = UnchangedFile.Stamp.of(file, request);
    return new UnchangedFile(
        request.options().format() == FileFormat.PARQUET
            ? ParquetTable.open(file, request)
            : TextFileTable.open(file, request, crew),
        file,
        request,
        stamp);
  }

  /**
   * TIMESTAMP values are to come in UTC for Parquet, and for the others as they are to be shown.
   */
  public static RowWriter writer(FileFormat format, List<ResultColumn> columns, OutputStream out)
      throws IOException {
    return switch (format) {
      case CSV -> new DelimitedWriter(columns, ',', out);
      case TSV -> new DelimitedWriter(columns, '\t', out);
      case JSONL -> new JsonLinesWriter(columns, out);
      case PARQUET -> new ParquetWriter(columns, out);
    };
  }
}
