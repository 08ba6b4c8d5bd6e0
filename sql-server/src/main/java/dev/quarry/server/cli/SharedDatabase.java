package dev.quarry.server.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.quarry.engine.Engine;
import dev.quarry.engine.EngineOptions;
import dev.quarry.kv.Cluster;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreProvider;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An engine on a plug-in's store. Its directory holds only what is this node's own. */
final class SharedDatabase implements AutoCloseable {
  private static final String LOCK = "node.lock";

  private final Closer opened = Closer.create();
  private final Engine engine;

  SharedDatabase(String url, Path directory, @Nullable Integer lowerCaseTableNames) {
    StoreProvider provider = providerOf(url);
    long heapBytes = Runtime.getRuntime().maxMemory();
    try {
      Store store = provider.open(url, takeScratch(directory), heapBytes);
      opened.register(store::close);
      Cluster cluster = store.cluster();
      if (cluster != null) {
        cluster.setExpulsionListener(SharedDatabase::halt);
      }
      engine = new Engine(store, EngineOptions.forHeap(heapBytes), lowerCaseTableNames);
      opened.register(engine::close);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static StoreProvider providerOf(String url) {
    if (!url.contains("://")) {
      throw new CommandFailure("--store must be a URL, such as hbase://HOST:PORT/NAME");
    }
    String scheme = url.substring(0, url.indexOf("://"));
    for (StoreProvider provider : ServiceLoader.load(StoreProvider.class)) {
      if (provider.scheme().equals(scheme)) {
        return provider;
      }
    }
    throw new CommandFailure(
        "no plug-in for %s:// is installed; Quarry has one for hbase://, plugins/quarry-hbase.jar"
            .formatted(scheme));
  }

  /** A directory serves one kind of database, or the second would replace root's password file. */
  static void checkIsNoNode(Path directory) {
    if (Files.exists(directory.resolve(LOCK))) {
      throw new CommandFailure(directory + " belongs to a node of a cluster, which needs --store");
    }
  }

  private Path takeScratch(Path directory) {
    if (Files.exists(directory.resolve("FORMAT"))) {
      throw new CommandFailure(
          directory + " holds a database of its own; with --store, choose another --data-dir");
    }
    try {
      Path lock = Files.createDirectories(directory).resolve(LOCK);
      if (opened.register(FileChannel.open(lock, CREATE, WRITE)).tryLock() == null) {
        throw new CommandFailure(directory + " is in use by another node");
      }
      // What spills there is users' data.
      Path scratch =
          Files.createDirectories(
              directory.resolve("scratch"),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      MoreFiles.deleteDirectoryContents(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
      return scratch;
    } catch (IOException e) {
      throw new CommandFailure("cannot use " + directory, e);
    }
  }

  /** There is nothing to save, and closing in order would wait for a store that is out of reach. */
  private static void halt(String reason) {
    LoggerFactory.getLogger(SharedDatabase.class)
        .error("Stopping, since this node is no longer part of its cluster: {}", reason);
    Runtime.getRuntime().halt(1);
  }

  Engine engine() {
    return engine;
  }

  @Override
  public void close() {
    try {
      opened.close();
    } catch (IOException e) {
      throw new CommandFailure("cannot close the node's directory", e);
    }
  }
}
