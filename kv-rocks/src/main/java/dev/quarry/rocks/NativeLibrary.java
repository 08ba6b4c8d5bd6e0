package dev.quarry.rocks;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;

/** Loads RocksDB's native library. */
final class NativeLibrary {
  private static boolean loaded;

  private NativeLibrary() {}

  /**
   * RocksDB's own loader deletes its copy of the library only at a clean exit. This deletes it at
   * once, where the system allows that of a loaded library.
   */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    try {
      File directory = Files.createTempDirectory("quarry-rocksdb").toFile();
      directory.deleteOnExit();
      try {
        NativeLibraryLoader.getInstance().loadLibrary(directory.getPath());
      } finally {
        Arrays.stream(requireNonNull(directory.listFiles())).forEach(File::delete);
        directory.delete();
      }
      RocksDB.loadLibrary();
      loaded = true;
    } catch (IOException | UnsatisfiedLinkError e) {
      throw new StoreException(
          StoreException.Reason.CANNOT_OPEN,
          "RocksDB's native library cannot be loaded: " + e.getMessage(),
          e);
    }
  }
}
