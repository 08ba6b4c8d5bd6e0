package dev.quarry.engine.accounts;

import dev.quarry.catalog.AccountStore;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Sets and checks passwords, which are stored only as salted, slow hashes. */
public final class Accounts {
  public static final String ROOT = "root";

  private static final String ALGORITHM = "PBKDF2WithHmacSHA256";

  /** Twice the rounds that MySQL hashes a password with. */
  private static final int ITERATIONS = 10_000;

  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;

  private final AccountStore store;

  public Accounts(AccountStore store) {
    this.store = store;
  }

  public boolean exists(String user) {
    return store.find(user) != null;
  }

  /** Creates the account if need be. The change is durable when the call returns. */
  public void setPassword(String user, String password) {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    store.save(
        user, new AccountStore.Credential(salt, ITERATIONS, hash(password, salt, ITERATIONS)));
  }

  /** Takes some milliseconds. */
  public boolean verify(String user, String password) {
    AccountStore.Credential stored = store.find(user);
    return stored != null
        && MessageDigest.isEqual(stored.hash(), hash(password, stored.salt(), stored.iterations()));
  }

  private static byte[] hash(String password, byte[] salt, int iterations) {
    try {
      return SecretKeyFactory.getInstance(ALGORITHM)
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
    }
  }
}
