package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;

import dev.quarry.expression.Call;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * COMPRESS and its inverses. The format is the plain length in four little-endian bytes, then
 * zlib's.
 */
public final class Compression {
  private static final int LENGTH_MASK = 0x3FFF_FFFF;

  private Compression() {}

  @Scalar(name = "compress", args = BYTES, returns = Returns.BYTES)
  public static Slice compress(Call call, Slice plain) {
    if (plain.length() == 0) {
      return plain;
    }
    ByteBuilder out = call.buffer();
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      out.append(plain.length() >> shift);
    }
    try (InputStream in = new DeflaterInputStream(stream(plain, 0))) {
      out.append(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // A final space would be lost in a CHAR column.
    return (out.data()[out.length() - 1] == ' ' ? out.append('.') : out).slice();
  }

  @Scalar(
      name = "uncompress",
      args = BYTES,
      returns = Returns.MANY_BYTES,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice uncompress(Call call, Slice packed) {
    if (packed.length() == 0) {
      return packed;
    }
    int length = (int) uncompressedLength(packed);
    if (Strings.isTooLong(call, length)) {
      return null;
    }
    try (InputStream in =
        new InflaterInputStream(stream(packed, Math.min(packed.length(), Integer.BYTES)))) {
      byte[] plain = in.readNBytes(length);
      return in.read() < 0 ? Slice.of(plain) : corrupt(call);
    } catch (IOException e) {
      return corrupt(call);
    }
  }

  private static @Nullable Slice corrupt(Call call) {
    call.context().report(Warning.Level.WARNING, ErrorCode.ZLIB_DATA_ERROR);
    return null;
  }

  @Scalar(name = "uncompressed_length", args = BYTES, returns = Returns.INT)
  public static long uncompressedLength(Slice packed) {
    return packed.length() <= Integer.BYTES
        ? 0
        : ByteBuffer.wrap(packed.data()).order(ByteOrder.LITTLE_ENDIAN).getInt(packed.start())
            & LENGTH_MASK;
  }

  private static InputStream stream(Slice bytes, int skipped) {
    return new ByteArrayInputStream(
        bytes.data(), bytes.start() + skipped, bytes.length() - skipped);
  }
}
