package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.TEXT;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.Warning;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES, whose last argument names its {@link CipherMode}, and random bytes. */
public final class Ciphers {
  private static final int BLOCK_BYTES = 16;
  private static final int MAX_RANDOM_BYTES = 1024;

  private Ciphers() {}

  @Scalar(
      name = "aes_encrypt",
      args = {BYTES, BYTES, BYTES, TEXT},
      returns = Returns.BYTES,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice encrypt(
      Call call, Slice plain, Slice key, Slice vector, Slice mode) {
    return run(call, Cipher.ENCRYPT_MODE, plain, key, vector);
  }

  @Scalar(
      name = "aes_decrypt",
      args = {BYTES, BYTES, BYTES, TEXT},
      returns = Returns.BYTES,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice decrypt(
      Call call, Slice secret, Slice key, Slice vector, Slice mode) {
    return run(call, Cipher.DECRYPT_MODE, secret, key, vector);
  }

  private record Setup(CipherMode mode, Cipher cipher) {}

  @SuppressWarnings(
      "InsecureCryptoUsage") // the modes are MySQL's, and stored values depend on them
  private static Setup setup(Call call) throws GeneralSecurityException {
    if (call.state() instanceof Setup known) {
      return known;
    }
    CipherMode mode = requireNonNull(CipherMode.find(call.setting(3)));
    Setup setup = new Setup(mode, Cipher.getInstance(mode.transformation()));
    call.setState(setup);
    return setup;
  }

  private static @Nullable Slice run(
      Call call, int direction, Slice input, Slice key, Slice vector) {
    try {
      Setup setup = setup(call);
      if (setup.mode.needsVector() && vector.length() < BLOCK_BYTES) {
        throw new SqlException(
            ErrorCode.SHORT_INITIALIZATION_VECTOR,
            call.expression().function().name(),
            BLOCK_BYTES);
      }
      if (!setup.mode.needsVector() && vector.length() > 0) {
        call.context().report(Warning.Level.WARNING, ErrorCode.OPTION_IGNORED, "IV");
      }
      if (direction == Cipher.DECRYPT_MODE && input.length() == 0 && setup.mode.pads()) {
        return null;
      }
      byte[] folded = new byte[setup.mode.keyBits() / Byte.SIZE];
      for (int i = 0; i < key.length(); i++) {
        folded[i % folded.length] ^= key.data()[key.start() + i];
      }
      if (setup.mode.feedsBackBits()) {
        setup.cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(folded, "AES"));
        return Slice.of(
            BitFeedback.run(
                setup.cipher,
                Arrays.copyOf(vector.toBytes(), BLOCK_BYTES),
                input.toBytes(),
                direction == Cipher.ENCRYPT_MODE));
      }
      setup.cipher.init(
          direction,
          new SecretKeySpec(folded, "AES"),
          setup.mode.needsVector()
              ? new IvParameterSpec(vector.data(), vector.start(), BLOCK_BYTES)
              : null);
      return Slice.of(setup.cipher.doFinal(input.data(), input.start(), input.length()));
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
