package dev.quarry.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.access.Credential;
import dev.quarry.protocol.Account;
import dev.quarry.protocol.Login;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows one of the engine's accounts to the protocol.
 *
 * @param admit starts the session as the account's
 */
record WireAccount(Credential credential, Consumer<Login> admit) implements Account {
  @Override
  public boolean isNative() {
    return credential.isNative();
  }

  @Override
  public byte @Nullable [] digest() {
    return credential.digest();
  }

  @Override
  public boolean hasPassword(byte[] password) {
    return credential.matches(new String(password, UTF_8));
  }

  @Override
  public void logIn(Login login) {
    admit.accept(login);
  }
}
