package dev.quarry.kv;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Puts a failed file operation into words for a user. */
public final class FileErrors {
  private FileErrors() {}

  /** The JDK gives the commonest reasons only as the exception's class, with a path as message. */
  public static String describe(IOException failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "input or output failed");
    if (failure instanceof NoSuchFileException) {
      return "no such file: " + message;
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied: " + message;
    }
    if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
      return "a file is in the way: " + message;
    }
    return message;
  }
}
