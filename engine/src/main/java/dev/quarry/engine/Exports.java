package dev.quarry.engine;

import dev.quarry.files.FileRequest;
import dev.quarry.files.RowWriter;
import dev.quarry.files.formats.Formats;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.file.FileFormat;
import dev.quarry.types.vector.Chunk;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** Carries out SELECT ... INTO OUTFILE and DUMPFILE. A statement that fails leaves no file. */
final class Exports {
  private static final int BUFFER_BYTES = 64 << 10;

  private final SessionState session;
  private final Execution execution;

  Exports(SessionState session, Execution execution) {
    this.session = session;
    this.execution = execution;
  }

  /** The query is started only once the file is known to be new. */
  void run(Invocation.Outfile target, Runnable startQuery) {
    Path path = session.files.toWrite(target.path());
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      boolean complete = false;
      try {
        startQuery.run();
        long rows = write(target, Channels.newOutputStream(file));
        file.force(true);
        execution.returnNoRows(rows);
        complete = true;
      } finally {
        if (!complete) {
          Files.deleteIfExists(path);
        }
      }
    } catch (FileAlreadyExistsException e) {
      throw new SqlException(ErrorCode.FILE_EXISTS, target.path());
    } catch (IOException e) {
      throw new SqlException(ErrorCode.CANNOT_CREATE_FILE, target.path(), FileRequest.reasonFor(e));
    }
  }

  private long write(Invocation.Outfile target, OutputStream file) throws IOException {
    boolean gzipped =
        target.format() != null && target.path().toLowerCase(Locale.ROOT).endsWith(".gz");
    OutputStream packed = gzipped ? new GZIPOutputStream(file, BUFFER_BYTES) : file;
    OutputStream out = new BufferedOutputStream(packed, BUFFER_BYTES);
    List<ResultColumn> columns = execution.columns();
    RowWriter writer =
        target.format() != null
            ? Formats.writer(target.format(), columns, out)
            : new OutfileWriter(target.separators(), columns, session.context, out);
    long rows = 0;
    for (Chunk chunk = execution.pull(); chunk != null; chunk = execution.pull()) {
      writer.write(
          target.format() == FileFormat.PARQUET
              ? chunk
              : LocalTimestamps.in(chunk, columns, session.context.timeZone()));
      rows += chunk.size();
    }
    writer.finish();
    out.flush();
    if (packed instanceof GZIPOutputStream gzip) {
      gzip.finish();
    }
    return rows;
  }
}
