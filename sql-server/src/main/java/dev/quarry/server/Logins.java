package dev.quarry.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.engine.accounts.Accounts;
import dev.quarry.protocol.Account;
import org.jspecify.annotations.Nullable;

/** Shows the engine's accounts to the protocol. */
record Logins(Accounts accounts, boolean insecure) {
  @Nullable Account find(String user) {
    boolean open = insecure && user.equals(Accounts.ROOT);
    if (!open && !accounts.exists(user)) {
      return null;
    }
    return new Account() {
      @Override
      public byte @Nullable [] cachedDigest() {
        return open ? null : accounts.cachedDigest(user);
      }

      @Override
      public boolean hasPassword(byte[] password) {
        return open ? password.length == 0 : accounts.verify(user, new String(password, UTF_8));
      }
    };
  }
}
