package dev.quarry.protocol;

import org.jspecify.annotations.Nullable;

/** What authentication needs to know about an account. */
public interface Account {
  /** Whether its plugin is {@code mysql_native_password}, and not {@code caching_sha2_password}. */
  boolean isNative();

  /**
   * The password hashed twice, by SHA-1 or SHA-256 as the plugin has it. The second kind is known
   * only once the password has been seen.
   */
  byte @Nullable [] digest();

  /** Checks a password in the clear, which may be empty. May be slow. */
  boolean hasPassword(byte[] password);

  /**
   * Called once the client has proved its password. The session is then the account's, with nothing
   * left of any earlier one. It may still refuse.
   */
  void logIn(Login login);
}
