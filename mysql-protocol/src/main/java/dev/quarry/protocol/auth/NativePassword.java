package dev.quarry.protocol.auth;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.MessageDigest;

/** The cryptography of {@code mysql_native_password}. */
public final class NativePassword {
  public static final String PLUGIN = "mysql_native_password";

  @SuppressWarnings("deprecation") // the plugin is defined on it
  private static final HashFunction SHA1 = Hashing.sha1();

  private NativePassword() {}

  /** A client sends {@code SHA1(password) XOR SHA1(nonce, digest)}. */
  public static boolean proves(byte[] scramble, byte[] digest, byte[] nonce) {
    byte[] mask = SHA1.newHasher().putBytes(nonce).putBytes(digest).hash().asBytes();
    return MessageDigest.isEqual(
        digest, SHA1.hashBytes(Sha2Password.xor(scramble, mask)).asBytes());
  }
}
