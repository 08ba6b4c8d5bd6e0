package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;

import dev.quarry.expression.Call;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Checksums and hashes. */
public final class Digests {
  private Digests() {}

  @Scalar(name = "crc32", args = BYTES, returns = Returns.UNSIGNED)
  public static long crc32(Call call, Slice bytes) {
    CRC32 sum = call.state(CRC32.class, CRC32::new);
    sum.reset();
    sum.update(bytes.data(), bytes.start(), bytes.length());
    return sum.getValue();
  }

  @Scalar(name = "md5", args = BYTES, returns = Returns.WORD)
  public static Slice md5(Call call, Slice bytes) {
    return digest(call, "MD5", bytes);
  }

  @Scalar(
      name = {"sha1", "sha"},
      args = BYTES,
      returns = Returns.WORD)
  public static Slice sha1(Call call, Slice bytes) {
    return digest(call, "SHA-1", bytes);
  }

  @Scalar(
      name = "sha2",
      args = {BYTES, COUNT},
      returns = Returns.WORD,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice sha2(Call call, Slice bytes, long bits) {
    String algorithm =
        bits == 0 || bits == 256
            ? "SHA-256"
            : bits == 224 ? "SHA-224" : bits == 384 ? "SHA-384" : bits == 512 ? "SHA-512" : null;
    if (algorithm == null) {
      call.context().report(Warning.Level.WARNING, ErrorCode.WRONG_NATIVE_PARAMETERS, "sha2");
      return null;
    }
    return digest(call, algorithm, bytes);
  }

  private static Slice digest(Call call, String algorithm, Slice bytes) {
    MessageDigest digest =
        call.state() instanceof MessageDigest known && known.getAlgorithm().equals(algorithm)
            ? known
            : create(algorithm);
    call.setState(digest);
    digest.update(bytes.data(), bytes.start(), bytes.length());
    byte[] sum = digest.digest();
    return TextEncodings.appendHex(sum, 0, sum.length, TextEncodings.LOWER_DIGITS, call.buffer())
        .slice();
  }

  private static MessageDigest create(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw SqlException.notSupported(algorithm + " on this JDK");
    }
  }
}
