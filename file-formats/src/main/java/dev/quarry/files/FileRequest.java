package dev.quarry.files;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.file.FileOptions;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/**
 * A file that a query wants to read as a table.
 *
 * @param name as the query wrote it
 * @param columns those whose types are given
 * @param infersOthers whether the file's other columns are wanted too
 */
public record FileRequest(
    String name, FileOptions options, List<FileColumn> columns, boolean infersOthers) {
  /** An error for a file that cannot be read at all. */
  public SqlException unreadable(String reason) {
    return new SqlException(ErrorCode.FILE_UNREADABLE, name, reason);
  }

  public SqlException unreadable(IOException cause) {
    return unreadable(reasonFor(cause));
  }

  /** The cause without the path that the JDK puts in its messages. */
  public static String reasonFor(IOException cause) {
    return cause instanceof EOFException
        ? "it is cut short"
        : cause instanceof AccessDeniedException
            ? "permission denied"
            : cause instanceof NoSuchFileException
                ? "no such file or directory"
                : String.valueOf(
                    cause instanceof FileSystemException failure
                        ? failure.getReason()
                        : cause.getMessage());
  }

  /** An error with the number of another, for a fault at one place. */
  public SqlException fault(ErrorCode code, String place, String reason) {
    return SqlException.withMessage(code, "File '" + name + "', " + place + ": " + reason);
  }
}
