package dev.quarry.files.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * The end of a Parquet file: its metadata, their length, and the four letters that it also starts
 * with.
 */
final class Footer {
  static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  private static final byte[] ENCRYPTED_MAGIC = "PARE".getBytes(US_ASCII);
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length;
  private static final int MAX_BYTES = 32 << 20;

  private Footer() {}

  static FileMetaData read(FileChannel file) throws IOException {
    long end = file.size() - TAIL_BYTES;
    byte[] tail =
        end < MAGIC.length
            ? new byte[TAIL_BYTES]
            : Channels.newInputStream(file.position(end)).readNBytes(TAIL_BYTES);
    byte[] magic = Arrays.copyOfRange(tail, Integer.BYTES, TAIL_BYTES);
    if (!Arrays.equals(magic, MAGIC)) {
      throw new IOException(
          Arrays.equals(magic, ENCRYPTED_MAGIC)
              ? "it is encrypted"
              : "it is not a Parquet file, or it is cut short");
    }
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (length < 0 || length > Math.min(end, MAX_BYTES)) {
      throw new IOException("its footer is damaged, or longer than " + (MAX_BYTES >> 20) + " MB");
    }
    return Util.readFileMetaData(
        new ByteArrayInputStream(
            Channels.newInputStream(file.position(end - length)).readNBytes(length)),
        length);
  }

  static void write(FileMetaData metadata, OutputStream out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Util.writeFileMetaData(metadata, bytes);
    bytes.writeTo(out);
    out.write(
        ByteBuffer.allocate(TAIL_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(bytes.size())
            .put(MAGIC)
            .array());
  }
}
