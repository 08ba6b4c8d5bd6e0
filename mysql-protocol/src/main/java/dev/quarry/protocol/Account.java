package dev.quarry.protocol;

import org.jspecify.annotations.Nullable;

/** What authentication needs to know about an account. */
public interface Account {
  /** SHA-256 of SHA-256 of the password, if it is known. It spares a client the RSA exchange. */
  byte @Nullable [] cachedDigest();

  /** Checks a password in the clear, which may be empty. May be slow. */
  boolean hasPassword(byte[] password);
}
