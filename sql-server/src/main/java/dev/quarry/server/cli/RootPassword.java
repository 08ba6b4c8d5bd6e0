package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.BaseEncoding;
import dev.quarry.engine.accounts.Accounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;

/** Gives root its first password, and keeps it in an option file for the mysql client. */
final class RootPassword {
  private static final String FILE_NAME = "client.cnf";
  private static final String PASSWORD_OPTION = "password=";
  private static final int RANDOM_BYTES = 20;

  private RootPassword() {}

  /** Returns the place of the option file, which its owner may have removed since. */
  static Path establish(Accounts accounts, Path directory) {
    Path file = directory.resolve(FILE_NAME);
    try {
      if (!accounts.exists(Accounts.ROOT)) {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        String password = BaseEncoding.base32().lowerCase().encode(random);
        // The file comes first: after a crash in between, the next start makes another password.
        save(password, file);
        accounts.setPassword(Accounts.ROOT, password);
      } else if (Files.isReadable(file)) {
        warmCache(accounts, file);
      }
      return file;
    } catch (IOException e) {
      throw new CommandFailure("cannot keep root's password in " + file, e);
    }
  }

  private static void save(String password, Path file) throws IOException {
    Files.deleteIfExists(file);
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
    Files.writeString(
        file, "[client]\nuser=root\n" + PASSWORD_OPTION + password + "\n", WRITE, SYNC);
  }

  /**
   * Until a password has been seen once, clients need RSA to log in, which many refuse by default.
   */
  private static void warmCache(Accounts accounts, Path file) throws IOException {
    new String(Files.readAllBytes(file), UTF_8)
        .lines()
        .filter(line -> line.startsWith(PASSWORD_OPTION))
        .forEach(line -> accounts.verify(Accounts.ROOT, line.substring(PASSWORD_OPTION.length())));
  }
}
