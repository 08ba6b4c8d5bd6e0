package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import dev.quarry.catalog.AccountStore;
import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Credential;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;

/** Gives root its first password, and keeps it in an option file for the mysql client. */
final class RootPassword {
  private static final String FILE_NAME = "client.cnf";
  private static final String PASSWORD_OPTION = "password=";
  private static final int RANDOM_BYTES = 20;

  private RootPassword() {}

  /** Returns the place of the option file, which its owner may have removed since. */
  static Path establish(AccountStore accounts, Path directory) {
    Path file = directory.resolve(FILE_NAME);
    Account root = accounts.current().get(AccountName.ROOT);
    if (root != null && !root.credential().isSet()) {
      accounts.change(all -> withFirstPassword(all, file));
    } else if (root != null && Files.isReadable(file)) {
      warmCache(root.credential(), file);
    }
    return file;
  }

  /** Of several nodes that start together, only the first finds the password still unset here. */
  private static Accounts withFirstPassword(Accounts all, Path file) {
    Account root = all.get(AccountName.ROOT);
    if (root == null || root.credential().isSet()) {
      return all;
    }
    byte[] random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    String password = BaseEncoding.base32().lowerCase().encode(random);
    try {
      // The file comes first: after a crash in between, the next start makes another password.
      SecretFiles.write(file, "[client]\nuser=root\n" + PASSWORD_OPTION + password + "\n");
    } catch (IOException e) {
      throw new CommandFailure("cannot keep root's password in " + file, e);
    }
    return all.with(root.with(Credential.of(Credential.SHA2_PLUGIN, password)));
  }

  /**
   * Until a password has been seen once, clients need RSA to log in, which many refuse by default.
   */
  private static void warmCache(Credential credential, Path file) {
    try {
      new String(Files.readAllBytes(file), UTF_8)
          .lines()
          .filter(line -> line.startsWith(PASSWORD_OPTION))
          .forEach(line -> credential.matches(line.substring(PASSWORD_OPTION.length())));
    } catch (IOException e) {
      throw new CommandFailure("cannot read root's password in " + file, e);
    }
  }
}
