package dev.quarry.files.parquet;

import com.google.common.io.CountingOutputStream;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Collects the compressed pages of one column in one row group, since the dictionary is known last
 * and written first.
 */
final class PageBuffer implements PageWriter {
  private final SnappyCompressor compressor;
  private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final Set<org.apache.parquet.format.Encoding> encodings = new LinkedHashSet<>();
  private long valueCount;
  private long savedBytes;

  PageBuffer(SnappyCompressor compressor) {
    this.compressor = compressor;
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics bounds,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    writePage(bytes, values, rows, statistics, repetitions, definitions, encoding);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    valueCount += values;
    add(
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(values, used(encoding), used(definitions), used(repetitions))),
        bytes,
        data);
  }

  @Deprecated
  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    writePage(bytes, values, values, statistics, repetitions, definitions, encoding);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int values,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput bytes,
      Statistics<?> statistics) {
    throw new UnsupportedOperationException("pages are of version 1, which every reader takes");
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    add(
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(
                new DictionaryPageHeader(page.getDictionarySize(), used(page.getEncoding()))),
        page.getBytes(),
        dictionary);
  }

  private org.apache.parquet.format.Encoding used(Encoding encoding) {
    org.apache.parquet.format.Encoding stored =
        org.apache.parquet.format.Encoding.valueOf(encoding.name());
    encodings.add(stored);
    return stored;
  }

  private void add(PageHeader header, BytesInput page, OutputStream out) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(page.size()));
    page.writeAllTo(plain);
    byte[] packed = new byte[compressor.maxCompressedLength(plain.size())];
    int length =
        compressor.compress(plain.toByteArray(), 0, plain.size(), packed, 0, packed.length);
    Util.writePageHeader(
        header
            .setUncompressed_page_size(plain.size())
            .setCompressed_page_size(length)
            .setCrc(Pages.checksum(packed, length)),
        out);
    out.write(packed, 0, length);
    savedBytes += plain.size() - length;
  }

  /** Writes the pages, and describes them for the footer. */
  ColumnMetaData writeTo(CountingOutputStream file, SchemaElement column) throws IOException {
    long start = file.getCount();
    dictionary.writeTo(file);
    data.writeTo(file);
    ColumnMetaData metadata =
        new ColumnMetaData(
            column.getType(),
            List.copyOf(encodings),
            List.of(column.getName()),
            CompressionCodec.SNAPPY,
            valueCount,
            getMemSize() + savedBytes,
            getMemSize(),
            start + dictionary.size());
    return dictionary.size() == 0 ? metadata : metadata.setDictionary_page_offset(start);
  }

  @Override
  public long getMemSize() {
    return (long) dictionary.size() + data.size();
  }

  @Override
  public long allocatedSize() {
    return getMemSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + getMemSize();
  }
}
