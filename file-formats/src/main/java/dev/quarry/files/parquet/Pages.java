package dev.quarry.files.parquet;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of one column in one row group, and holds only the dictionary and the current
 * one.
 */
final class Pages implements PageReader, AutoCloseable {
  private static final int HEADER_BUFFER_BYTES = 1 << 10;

  private final FileChannel file;
  private final ColumnMetaData column;
  private final Reservation memory;
  private long position;
  private long dictionaryBytes;

  /** A page as it is stored. */
  private record Stored(PageHeader header, byte[] bytes) {}

  private @Nullable Stored first;

  Pages(FileChannel file, ColumnMetaData column, MemoryBudget budget) {
    this.file = file;
    this.column = column;
    memory = new Reservation(budget);
    long dictionary = column.getDictionary_page_offset();
    position =
        dictionary > 0
            ? Math.min(dictionary, column.getData_page_offset())
            : column.getData_page_offset();
  }

  @Override
  public long getTotalValueCount() {
    return column.getNum_values();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      Stored page = next();
      if (page.header.getType() != PageType.DICTIONARY_PAGE) {
        first = page;
        return null;
      }
      int entries = page.header.getDictionary_page_header().getNum_values();
      // The library makes an object for each entry.
      dictionaryBytes = page.header.getUncompressed_page_size() + 48L * entries;
      memory.cover(dictionaryBytes);
      return new DictionaryPage(
          inflated(page, 0),
          entries,
          encoding(page.header.getDictionary_page_header().getEncoding()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DataPage readPage() {
    try {
      Stored page = first != null ? first : next();
      first = null;
      while (page.header.getType() == PageType.INDEX_PAGE) {
        page = next();
      }
      if (page.header.getType() == PageType.DATA_PAGE) {
        DataPageHeader data = page.header.getData_page_header();
        return new DataPageV1(
            inflated(page, 0),
            data.getNum_values(),
            page.header.getUncompressed_page_size(),
            null,
            encoding(data.getRepetition_level_encoding()),
            encoding(data.getDefinition_level_encoding()),
            encoding(data.getEncoding()));
      }
      DataPageHeaderV2 data = page.header.getData_page_header_v2();
      int repetitions = data.getRepetition_levels_byte_length();
      int levels = repetitions + data.getDefinition_levels_byte_length();
      return DataPageV2.uncompressed(
          data.getNum_rows(),
          data.getNum_nulls(),
          data.getNum_values(),
          BytesInput.from(page.bytes, 0, repetitions),
          BytesInput.from(page.bytes, repetitions, levels - repetitions),
          encoding(data.getEncoding()),
          data.isIs_compressed()
              ? inflated(page, levels)
              : BytesInput.from(page.bytes, levels, page.bytes.length - levels),
          null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  private Stored next() throws IOException {
    CountingInputStream in =
        new CountingInputStream(
            new BufferedInputStream(
                Channels.newInputStream(file.position(position)), HEADER_BUFFER_BYTES));
    PageHeader header = Util.readPageHeader(in);
    memory.cover(
        dictionaryBytes + header.getCompressed_page_size() + header.getUncompressed_page_size());
    byte[] bytes = new byte[header.getCompressed_page_size()];
    ByteStreams.readFully(in, bytes);
    position += in.getCount();
    if (header.isSetCrc() && header.getCrc() != checksum(bytes, bytes.length)) {
      throw new IOException("a page fails its checksum");
    }
    return new Stored(header, bytes);
  }

  static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }

  /** What follows the bytes that are never compressed. */
  private BytesInput inflated(Stored page, int start) throws IOException {
    int length = page.bytes.length - start;
    int size = page.header.getUncompressed_page_size() - start;
    return size == 0
        ? BytesInput.empty()
        : switch (column.getCodec()) {
          case UNCOMPRESSED -> BytesInput.from(page.bytes, start, length);
          case SNAPPY -> inflated(new SnappyDecompressor(), page.bytes, start, size);
          case ZSTD -> inflated(new ZstdDecompressor(), page.bytes, start, size);
          case LZ4_RAW -> inflated(new Lz4Decompressor(), page.bytes, start, size);
          case GZIP -> {
            try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(page.bytes, start, length))) {
              yield BytesInput.from(in.readNBytes(size));
            }
          }
          default ->
              throw SqlException.notSupported("Parquet compressed with " + column.getCodec());
        };
  }

  private static BytesInput inflated(Decompressor codec, byte[] bytes, int start, int size) {
    byte[] plain = new byte[size];
    return BytesInput.from(
        plain, 0, codec.decompress(bytes, start, bytes.length - start, plain, 0, size));
  }

  @Override
  public void close() {
    memory.release();
  }
}
