package dev.quarry.catalog.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a password, as text.
 *
 * <pre>
 * $Q$rounds$salt$hash   PBKDF2 with HMAC-SHA256, in hexadecimal
 * *hash                 SHA-1 of SHA-1, which is what the protocol of mysql_native_password needs
 * (empty)               no password
 * </pre>
 */
public final class Credential {
  public static final String SHA2_PLUGIN = "caching_sha2_password";
  public static final String NATIVE_PLUGIN = "mysql_native_password";

  public static final Credential EMPTY = new Credential(false, "");

  /** Matches no password. */
  public static final Credential UNSET = new Credential(false, "!");

  private static final String ALGORITHM = "PBKDF2WithHmacSHA256";
  private static final Pattern SALTED =
      Pattern.compile("\\$Q\\$([1-9]\\d{0,5})\\$(\\p{XDigit}{32})\\$\\p{XDigit}{64}");
  private static final Pattern NATIVE = Pattern.compile("\\*\\p{XDigit}{40}");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Twice the rounds that MySQL hashes a password with. */
  private static final int ROUNDS = 10_000;

  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;

  /** Matches no password, and takes as long as any other to find that out. */
  public static final Credential DECOY =
      new Credential(false, "$Q$" + ROUNDS + "$" + "0".repeat(32) + "$" + "0".repeat(64));

  private final boolean isNative;
  private final String stored;

  /** In memory only, once the password has been set or proved. */
  private volatile byte @Nullable [] quickDigest;

  private Credential(boolean isNative, String stored) {
    this.isNative = isNative;
    this.stored = stored;
  }

  public static Credential of(String plugin, String password) {
    boolean isNative = isNative(plugin);
    if (password.isEmpty() || isNative) {
      return new Credential(isNative, password.isEmpty() ? "" : nativeText(password));
    }
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    Credential credential = new Credential(false, saltedText(password, salt, ROUNDS));
    credential.quickDigest = twice(Hashing.sha256(), password);
    return credential;
  }

  /** Takes back what {@link #stored} gave. */
  public static Credential restore(String plugin, String text) {
    boolean isNative = isNative(plugin);
    if (text.startsWith("$A$")) {
      throw SqlException.notSupported("a password hash of MySQL's " + SHA2_PLUGIN);
    } else if (!text.isEmpty()
        && !text.equals(UNSET.stored)
        && !(isNative ? NATIVE : SALTED).matcher(text).matches()) {
      throw new SqlException(ErrorCode.PASSWORD_FORMAT);
    }
    return new Credential(isNative, text.toUpperCase(Locale.ROOT));
  }

  private static boolean isNative(String plugin) {
    if (!plugin.equals(SHA2_PLUGIN) && !plugin.equals(NATIVE_PLUGIN)) {
      throw new SqlException(ErrorCode.PLUGIN_NOT_LOADED, plugin);
    }
    return plugin.equals(NATIVE_PLUGIN);
  }

  public boolean isNative() {
    return isNative;
  }

  public boolean isSet() {
    return !stored.equals(UNSET.stored);
  }

  public String plugin() {
    return isNative ? NATIVE_PLUGIN : SHA2_PLUGIN;
  }

  public String stored() {
    return stored;
  }

  /** The password hashed twice, which is what the plugin checks a scramble with, if it is known. */
  public byte @Nullable [] digest() {
    return NATIVE.matcher(stored).matches() ? HEX.parseHex(stored.substring(1)) : quickDigest;
  }

  /** As {@link #matches}, but quick for a right password that has been seen before. */
  public boolean matchesAgain(String password) {
    return MessageDigest.isEqual(quickDigest, twice(Hashing.sha256(), password))
        || matches(password);
  }

  /** Takes some milliseconds. */
  public boolean matches(String password) {
    if (password.isEmpty() || stored.isEmpty()) {
      return password.equals(stored);
    }
    Matcher salted = SALTED.matcher(stored);
    String text =
        salted.matches()
            ? saltedText(password, HEX.parseHex(salted.group(2)), Integer.parseInt(salted.group(1)))
            : nativeText(password);
    boolean right = MessageDigest.isEqual(text.getBytes(UTF_8), stored.getBytes(UTF_8));
    if (right) {
      quickDigest = twice(Hashing.sha256(), password);
    }
    return right;
  }

  @SuppressWarnings("deprecation") // the plugin is defined on SHA-1
  private static String nativeText(String password) {
    return "*" + HEX.formatHex(twice(Hashing.sha1(), password));
  }

  private static byte[] twice(HashFunction function, String password) {
    return function.hashBytes(function.hashString(password, UTF_8).asBytes()).asBytes();
  }

  private static String saltedText(String password, byte[] salt, int rounds) {
    try {
      byte[] hash =
          SecretKeyFactory.getInstance(ALGORITHM)
              .generateSecret(new PBEKeySpec(password.toCharArray(), salt, rounds, HASH_BITS))
              .getEncoded();
      return "$Q$" + rounds + "$" + HEX.formatHex(salt) + "$" + HEX.formatHex(hash);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
    }
  }
}
