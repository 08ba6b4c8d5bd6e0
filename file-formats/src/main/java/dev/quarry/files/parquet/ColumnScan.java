package dev.quarry.files.parquet;

import dev.quarry.types.json.JsonType;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads one of a file's columns, a row group after another. Used by one thread at a time. */
final class ColumnScan implements AutoCloseable {
  final Vector values;

  private final SchemaNode root;
  private final SchemaNode column;
  private final MessageType schema;
  private final @Nullable LeafValues flat;
  private final List<Pages> open = new ArrayList<>();
  private Runnable nextValue = () -> {};

  ColumnScan(SchemaNode root, SchemaNode column) {
    this.root = root;
    this.column = column;
    schema = new MessageType(root.name(), column.physicalType());
    flat = column.isFlat() ? new LeafValues(column) : null;
    values = flat != null ? flat.values : new BytesVector();
  }

  void start(FileChannel file, RowGroup group, MemoryBudget memory) {
    close();
    PageReadStore pages =
        new PageReadStore() {
          @Override
          public PageReader getPageReader(ColumnDescriptor leaf) {
            List<String> path = List.of(leaf.getPath());
            ColumnMetaData stored =
                group.getColumns().stream()
                    .map(ColumnChunk::getMeta_data)
                    .filter(each -> each.getPath_in_schema().equals(path))
                    .findFirst()
                    .orElseThrow();
            Pages reader = new Pages(file, stored, memory);
            open.add(reader);
            return reader;
          }

          @Override
          public long getRowCount() {
            return group.getNum_rows();
          }
        };
    nextValue = flat != null ? flatValues(pages, flat) : documents(pages);
  }

  private Runnable flatValues(PageReadStore pages, LeafValues converter) {
    ColumnDescriptor leaf = schema.getColumns().get(0);
    ColumnReader reader = new ColumnReaderImpl(leaf, pages.getPageReader(leaf), converter, null);
    int present = leaf.getMaxDefinitionLevel();
    return () -> {
      if (reader.getCurrentDefinitionLevel() == present) {
        reader.writeCurrentValueToConverter();
      } else {
        values.appendNull();
      }
      reader.consume();
    };
  }

  private Runnable documents(PageReadStore pages) {
    NestedValues converter =
        NestedValues.ofColumn(
            root,
            column,
            document -> {
              if (document.type() == JsonType.NULL) {
                values.appendNull();
              } else {
                ((BytesVector) values).append(document.binary());
              }
            });
    RecordReader<Vector> reader =
        new ColumnIOFactory()
            .getColumnIO(schema)
            .getRecordReader(
                pages,
                new RecordMaterializer<Vector>() {
                  @Override
                  public Vector getCurrentRecord() {
                    return values;
                  }

                  @Override
                  public GroupConverter getRootConverter() {
                    return converter;
                  }
                });
    return reader::read;
  }

  /** Replaces the values with those of the next rows. */
  void read(int rows) {
    values.clear();
    for (int row = 0; row < rows; row++) {
      nextValue.run();
    }
  }

  @Override
  public void close() {
    open.forEach(Pages::close);
    open.clear();
  }
}
