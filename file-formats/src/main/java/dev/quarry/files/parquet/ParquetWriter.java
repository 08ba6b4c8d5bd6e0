package dev.quarry.files.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.io.CountingOutputStream;
import dev.quarry.files.FileColumn;
import dev.quarry.files.RowWriter;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Chunk;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.MessageType;

/**
 * Writes a result as Parquet, with dictionaries and Snappy. One row group at a time is kept in
 * memory.
 */
public final class ParquetWriter implements RowWriter {
  private static final int GROUP_ROWS = 1 << 17;
  private static final int GROUP_BYTES = 16 << 20;

  /** Shared among the columns, which each keep a page and a dictionary. */
  private static final int OPEN_PAGE_BYTES = 4 << 20;

  private final List<WrittenColumn> columns = new ArrayList<>();
  private final CountingOutputStream out;
  private final MessageType schema;
  private final ParquetProperties properties;
  private final SnappyCompressor compressor = new SnappyCompressor();
  private final List<RowGroup> groups = new ArrayList<>();
  private Group group;
  private long rowCount;

  public ParquetWriter(List<ResultColumn> result, OutputStream target) throws IOException {
    for (String name : FileColumn.distinctNames(Lists.map(result, ResultColumn::label))) {
      columns.add(new WrittenColumn(name, result.get(columns.size()).type()));
    }
    schema =
        new MessageType(
            "schema",
            Lists.map(columns, column -> new SchemaNode(column.element, List.of()).physicalType()));
    int pageBytes = Math.min(ParquetProperties.DEFAULT_PAGE_SIZE, OPEN_PAGE_BYTES / columns.size());
    properties =
        ParquetProperties.builder()
            .withPageSize(pageBytes)
            .withDictionaryPageSize(pageBytes)
            .withMinRowCountForPageSizeCheck(1)
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .build();
    out = new CountingOutputStream(target);
    out.write(Footer.MAGIC);
    group = new Group();
  }

  private final class Group {
    final Map<ColumnDescriptor, PageBuffer> pages =
        Maps.toMap(schema.getColumns(), column -> new PageBuffer(compressor));
    final ColumnWriteStore store =
        properties.newColumnWriteStore(schema, column -> requireNonNull(pages.get(column)));
    final List<ColumnWriter> writers = Lists.map(schema.getColumns(), store::getColumnWriter);
    int rows;
  }

  @Override
  public void write(Chunk rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      rowCount++;
      for (int i = 0; i < columns.size(); i++) {
        if (!columns.get(i).write(rows.column(i), row, group.writers.get(i))) {
          throw columns.get(i).misfit(rows.column(i), row, rowCount);
        }
      }
      group.store.endRecord();
    }
    group.rows += rows.size();
    if (group.rows >= GROUP_ROWS || group.store.getBufferedSize() >= GROUP_BYTES) {
      endGroup();
      group = new Group();
    }
  }

  private void endGroup() throws IOException {
    group.store.close();
    List<ColumnChunk> chunks = new ArrayList<>();
    long bytes = 0;
    for (PageBuffer pages : group.pages.values()) {
      ColumnMetaData metadata = pages.writeTo(out, columns.get(chunks.size()).element);
      chunks.add(new ColumnChunk(0).setMeta_data(metadata));
      bytes += metadata.getTotal_uncompressed_size();
    }
    groups.add(new RowGroup(chunks, bytes, group.rows));
  }

  @Override
  public void finish() throws IOException {
    if (group.rows > 0) {
      endGroup();
    }
    List<SchemaElement> elements =
        new ArrayList<>(
            List.of(new SchemaElement(schema.getName()).setNum_children(columns.size())));
    columns.forEach(column -> elements.add(column.element));
    Footer.write(new FileMetaData(1, elements, rowCount, groups).setCreated_by("Quarry"), out);
  }
}
