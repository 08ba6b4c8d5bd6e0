package dev.quarry.engine;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import dev.quarry.executor.StatementCrew;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileTable;
import dev.quarry.files.formats.Formats;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Opens the files that a session's statements name. */
final class DataFiles {
  private final SessionState session;

  /** Those of the running statement, which may be bound several times. */
  private final Map<FileRequest, FileTable> tables = new HashMap<>();

  DataFiles(SessionState session) {
    this.session = session;
  }

  InputStream open(String name, boolean local) {
    Variables globals = session.engine.globals().current();
    if (!local) {
      return openOnServer(name);
    } else if (!globals.isOn(SystemVariable.LOCAL_INFILE)) {
      throw new SqlException(ErrorCode.LOCAL_FILES_DISABLED);
    }
    return session.client.openFile(name);
  }

  /** For LOAD_FILE, which gives no reason. */
  Optional<byte[]> readWhole(String name, int limit) {
    try {
      Path path = toRead(name);
      // Opening a pipe would wait for a writer, and no KILL could end that.
      if (!Files.isRegularFile(path)) {
        return Optional.empty();
      }
      try (InputStream file = Files.newInputStream(path)) {
        return Optional.of(file.readNBytes(limit));
      }
    } catch (SqlException | IOException unreadable) {
      return Optional.empty();
    }
  }

  FileTable table(FileRequest request) {
    session.requireBlocking();
    Path file = toRead(request.name());
    return tables.computeIfAbsent(
        request,
        unused ->
            Formats.open(
                file, request, new StatementCrew(session.engine.resources, session.context, true)));
  }

  void forgetTables() {
    tables.clear();
  }

  private InputStream openOnServer(String name) {
    try {
      return Files.newInputStream(toRead(name));
    } catch (IOException e) {
      throw new SqlException(ErrorCode.FILE_NOT_FOUND, name);
    }
  }

  private Path toRead(String name) {
    if (!hasFilePrivilege()) {
      AccountName account = session.identity.account();
      throw new SqlException(ErrorCode.ACCESS_DENIED, account.user(), account.host(), "YES");
    }
    Path file = permitted(name);
    if (!Files.exists(file)) {
      throw new SqlException(ErrorCode.FILE_NOT_FOUND, name);
    }
    return file;
  }

  Path toWrite(String name) {
    if (!hasFilePrivilege()) {
      throw new SqlException(ErrorCode.PRIVILEGE_NEEDED, "FILE");
    }
    return permitted(name);
  }

  private boolean hasFilePrivilege() {
    return session.client instanceof LocalClient
        || session.identity.may(Need.onServer(Privilege.FILE));
  }

  /**
   * Where a file or directory lies, or would lie. For a remote client, that must be inside {@code
   * secure_file_priv}. The caller checks the privilege.
   */
  Path permitted(String name) {
    String allowed = session.engine.globals().current().text(SystemVariable.SECURE_FILE_PRIV);
    try {
      if (session.client instanceof LocalClient) {
        return Path.of(name);
      } else if (!allowed.equals(SystemVariable.SECURE_FILE_PRIV.defaultValue())) {
        Path directory = Path.of(allowed);
        Path file = directory.resolve(name).normalize();
        // The first test keeps errors from telling which files exist elsewhere; the second follows
        // links.
        if (file.startsWith(directory)
            && existingPart(file).toRealPath().startsWith(directory.toRealPath())) {
          return file;
        }
      }
    } catch (IOException | InvalidPathException e) {
      throw new SqlException(ErrorCode.FILE_NOT_FOUND, name);
    }
    throw new SqlException(ErrorCode.OPTION_PREVENTS_STATEMENT, "--secure-file-priv");
  }

  private static Path existingPart(Path path) {
    Path part = path;
    while (!Files.exists(part, LinkOption.NOFOLLOW_LINKS) && part.getParent() != null) {
      part = part.getParent();
    }
    return part;
  }
}
