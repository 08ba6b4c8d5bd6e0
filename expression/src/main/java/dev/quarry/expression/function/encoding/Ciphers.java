package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES in MySQL's default {@code block_encryption_mode}, and random bytes. */
public final class Ciphers {
  private static final int KEY_BYTES = 16;
  private static final int MAX_RANDOM_BYTES = 1024;

  private Ciphers() {}

  @Scalar(
      name = "aes_encrypt",
      args = {BYTES, BYTES},
      returns = Returns.BYTES,
      mayBeNull = true)
  public static @Nullable Slice encrypt(Call call, Slice plain, Slice key) {
    return run(call, Cipher.ENCRYPT_MODE, plain, key);
  }

  @Scalar(
      name = "aes_decrypt",
      args = {BYTES, BYTES},
      returns = Returns.BYTES,
      mayBeNull = true)
  public static @Nullable Slice decrypt(Call call, Slice secret, Slice key) {
    return secret.length() == 0 ? null : run(call, Cipher.DECRYPT_MODE, secret, key);
  }

  @SuppressWarnings("InsecureCryptoUsage") // the mode is MySQL's, and stored values depend on it
  private static @Nullable Slice run(Call call, int direction, Slice input, Slice key) {
    byte[] folded = new byte[KEY_BYTES];
    for (int i = 0; i < key.length(); i++) {
      folded[i % KEY_BYTES] ^= key.data()[key.start() + i];
    }
    try {
      Cipher cipher =
          call.state() instanceof Cipher known ? known : Cipher.getInstance("AES/ECB/PKCS5Padding");
      call.setState(cipher);
      cipher.init(direction, new SecretKeySpec(folded, "AES"));
      return Slice.of(cipher.doFinal(input.data(), input.start(), input.length()));
    } catch (BadPaddingException | IllegalBlockSizeException wrongKeyOrData) {
      return null;
    } catch (GeneralSecurityException e) {
      throw SqlException.notSupported("AES on this JDK");
    }
  }

  @Scalar(
      name = "random_bytes",
      args = COUNT,
      returns = Returns.BYTES,
      mayFail = true,
      isVolatile = true)
  public static Slice randomBytes(Call call, long count) {
    if (count < 1 || count > MAX_RANDOM_BYTES) {
      throw new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "length", "random_bytes");
    }
    byte[] bytes = new byte[(int) count];
    call.state(SecureRandom.class, SecureRandom::new).nextBytes(bytes);
    return Slice.of(bytes);
  }
}
