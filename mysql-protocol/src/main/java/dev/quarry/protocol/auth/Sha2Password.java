package dev.quarry.protocol.auth;

import com.google.common.hash.Hashing;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import org.jspecify.annotations.Nullable;

/** The cryptography of {@code caching_sha2_password}. */
public final class Sha2Password {
  public static final String PLUGIN = "caching_sha2_password";
  public static final int NONCE_BYTES = 20;

  private static final int KEY_BYTES = 256;
  private static final SecureRandom RANDOM = new SecureRandom();

  private Sha2Password() {}

  /** Printable, since some clients treat it as a string. */
  public static byte[] newNonce() {
    byte[] nonce = new byte[NONCE_BYTES];
    for (int i = 0; i < nonce.length; i++) {
      nonce[i] = (byte) RANDOM.nextInt('!', '~' + 1);
    }
    return nonce;
  }

  /** A client sends {@code SHA256(password) XOR SHA256(digest, nonce)}. */
  public static boolean proves(byte[] scramble, byte[] digest, byte[] nonce) {
    byte[] mask = Hashing.sha256().newHasher().putBytes(digest).putBytes(nonce).hash().asBytes();
    return MessageDigest.isEqual(digest, Hashing.sha256().hashBytes(xor(scramble, mask)).asBytes());
  }

  public static KeyPair newKeyPair() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(KEY_BYTES * Byte.SIZE);
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String publicKeyPem(KeyPair keys) {
    return "-----BEGIN PUBLIC KEY-----\n"
        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(keys.getPublic().getEncoded())
        + "\n-----END PUBLIC KEY-----\n";
  }

  /** The password from {@code (password, 0)}, or null if it is not that. */
  public static byte @Nullable [] inTheClear(byte[] message) {
    return message.length > 0 && message[message.length - 1] == 0
        ? Arrays.copyOf(message, message.length - 1)
        : null;
  }

  public static boolean mayBeEncrypted(byte[] message) {
    return message.length == KEY_BYTES;
  }

  /** The password from {@code RSA((password, 0) XOR nonce)}, or null if it is not that. */
  public static byte @Nullable [] decrypt(byte[] message, KeyPair keys, byte[] nonce) {
    try {
      Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-1AndMGF1Padding");
      cipher.init(Cipher.DECRYPT_MODE, keys.getPrivate());
      byte[] terminated = xor(cipher.doFinal(message), nonce);
      return terminated.length == 0 ? null : Arrays.copyOf(terminated, terminated.length - 1);
    } catch (BadPaddingException | IllegalBlockSizeException notForThisKey) {
      return null;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  static byte[] xor(byte[] bytes, byte[] repeatedMask) {
    byte[] result = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      result[i] = (byte) (bytes[i] ^ repeatedMask[i % repeatedMask.length]);
    }
    return result;
  }
}
