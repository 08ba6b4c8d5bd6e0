package dev.quarry.engine.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.quarry.catalog.AccountStore;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Sets and checks passwords, which are stored only as salted, slow hashes. */
public final class Accounts {
  public static final String ROOT = "root";

  private static final String ALGORITHM = "PBKDF2WithHmacSHA256";

  /** Twice the rounds that MySQL hashes a password with. */
  private static final int ITERATIONS = 10_000;

  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;

  private final AccountStore store;

  /** In memory only, by user: a quick digest of each password that has been set or proved. */
  private final Map<String, byte[]> digests = new ConcurrentHashMap<>();

  public Accounts(AccountStore store) {
    this.store = store;
  }

  public boolean exists(String user) {
    return store.find(user) != null;
  }

  /** Creates the account if need be. The change is durable when the call returns. */
  public synchronized void setPassword(String user, String password) {
    byte[] salt = new byte[SALT_BYTES];
    new SecureRandom().nextBytes(salt);
    store.save(
        user, new AccountStore.Credential(salt, ITERATIONS, hash(password, salt, ITERATIONS)));
    digests.put(user, digest(password));
  }

  /** Takes some milliseconds. */
  public boolean verify(String user, String password) {
    AccountStore.Credential stored = store.find(user);
    boolean right =
        stored != null
            && MessageDigest.isEqual(
                stored.hash(), hash(password, stored.salt(), stored.iterations()));
    if (right) {
      // If the password has been changed meanwhile, the new one's digest stays.
      digests.putIfAbsent(user, digest(password));
    }
    return right;
  }

  /** SHA-256 of SHA-256 of the password, as {@code caching_sha2_password} needs it, if known. */
  public byte @Nullable [] cachedDigest(String user) {
    return digests.get(user);
  }

  private static byte[] digest(String password) {
    return Hashing.sha256()
        .hashBytes(Hashing.sha256().hashString(password, UTF_8).asBytes())
        .asBytes();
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
