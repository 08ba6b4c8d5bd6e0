package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import dev.quarry.files.Crew;
import dev.quarry.files.FileColumn;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileScan;
import dev.quarry.files.FileTable;
import dev.quarry.types.Lists;
import dev.quarry.types.file.FileFormat;
import dev.quarry.types.file.FileOptions;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A CSV, TSV or JSON Lines file as a table. */
public final class TextFileTable implements FileTable {
  private final TextLayout layout;
  private final Map<String, Integer> positions;
  private final List<TextColumn> columns;
  private final long rows;
  private final long bytes;

  private TextFileTable(TextLayout layout, Survey survey) {
    this.layout = layout;
    positions = survey.columns;
    columns = new Inference(layout, survey).columns();
    rows = survey.rows;
    bytes = survey.bytes;
  }

  public static FileTable open(Path path, FileRequest request, Crew crew) {
    TextFile file = new TextFile(path, request);
    FileOptions options = request.options();
    try {
      TextLayout layout =
          options.format() == FileFormat.JSONL
              ? new TextLayout(
                  file,
                  new JsonSyntax(),
                  requireNonNullElse(options.skip(), 0),
                  List.of(),
                  Set.of(),
                  '.')
              : new Heading(file).layout();
      return new TextFileTable(layout, Survey.of(layout, crew));
    } catch (IOException e) {
      throw file.error(e);
    }
  }

  @Override
  public List<FileColumn> columns() {
    return Lists.map(columns, TextColumn::column);
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public FileScan scan(List<Integer> wanted, Crew crew) {
    List<TextColumn> read = Lists.map(wanted, columns::get);
    // Where most cells are missing, a byte of the file can stand for many values.
    int blockBytes =
        (int)
            Math.max(
                1,
                BlockPass.BLOCK_BYTES * Math.min(1, 2.0 * (bytes + 1) / (rows * read.size() + 1)));
    try {
      return new Scan(
          new BlockPass<>(
              layout, blockBytes, crew, () -> new BlockValues(layout, positions, read)));
    } catch (IOException e) {
      throw layout.file().error(e);
    }
  }

  private static final class Scan implements FileScan {
    private final BlockPass<BlockValues> pass;
    private Iterator<ColumnChunk> chunks = Collections.emptyIterator();

    Scan(BlockPass<BlockValues> pass) {
      this.pass = pass;
    }

    @Override
    public @Nullable Chunk next() {
      while (!chunks.hasNext()) {
        BlockValues block = pass.next();
        if (block == null) {
          return null;
        }
        chunks = block.chunks();
      }
      return chunks.next();
    }

    @Override
    public void close() {
      pass.close();
    }
  }
}
