package dev.quarry.engine;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Opens the files that a session's statements name. */
final class DataFiles {
  private final SessionState session;

  DataFiles(SessionState session) {
    this.session = session;
  }

  InputStream open(String name, boolean local) {
    Variables globals = session.engine.globals().current();
    if (!local) {
      return openOnServer(name, globals.text(SystemVariable.SECURE_FILE_PRIV));
    } else if (!globals.isOn(SystemVariable.LOCAL_INFILE)) {
      throw new SqlException(ErrorCode.LOCAL_FILES_DISABLED);
    }
    return session.client.openFile(name);
  }

  /** For LOAD_FILE, which gives no reason. */
  Optional<byte[]> readWhole(String name, int limit) {
    try (InputStream file = open(name, false)) {
      return Optional.of(file.readNBytes(limit));
    } catch (SqlException | IOException unreadable) {
      return Optional.empty();
    }
  }

  private InputStream openOnServer(String name, String allowed) {
    if (session.client instanceof LocalClient) {
      return session.client.openFile(name);
    } else if (!session.identity.may(Need.onServer(Privilege.FILE))) {
      AccountName account = session.identity.account();
      throw new SqlException(ErrorCode.ACCESS_DENIED, account.user(), account.host(), "YES");
    }
    SqlException refusal =
        new SqlException(ErrorCode.OPTION_PREVENTS_STATEMENT, "--secure-file-priv");
    if (allowed.equals(SystemVariable.SECURE_FILE_PRIV.defaultValue())) {
      throw refusal;
    }
    try {
      Path directory = Path.of(allowed);
      Path file = directory.resolve(name).normalize();
      // The first test keeps errors from telling which files exist elsewhere; the second follows
      // links.
      if (!file.startsWith(directory) || !file.toRealPath().startsWith(directory.toRealPath())) {
        throw refusal;
      }
      return Files.newInputStream(file);
    } catch (IOException | InvalidPathException e) {
      throw new SqlException(ErrorCode.FILE_NOT_FOUND, name);
    }
  }
}
