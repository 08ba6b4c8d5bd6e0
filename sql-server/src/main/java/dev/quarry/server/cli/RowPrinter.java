package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.engine.Result;
import dev.quarry.files.RowWriter;
import dev.quarry.files.formats.Formats;
import dev.quarry.types.file.FileFormat;
import dev.quarry.types.vector.Chunk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/** Prints a result in a format for other programs, as its rows come. */
final class RowPrinter {
  /** The values of {@code --format}. */
  enum Format {
    TABLE,
    CSV,
    TSV,
    JSONL
  }

  private RowPrinter() {}

  static void print(Result result, Format format, PrintWriter out) {

    if (result.columns().isEmpty()) {
      return;
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      RowWriter writer = Formats.writer(FileFormat.valueOf(format.name()), result.columns(), text);
      for (boolean more = true; more; ) {
        Chunk rows = result.next();
        if (rows != null) {
          writer.write(rows);
          writer.flush();
        } else {
          writer.finish();
        }
        out.print(text.toString(UTF_8));
        text.reset();
        // The check flushes.
        if (out.checkError()) {
          throw new CommandFailure("cannot write to standard output");
        }
        more = rows != null;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
