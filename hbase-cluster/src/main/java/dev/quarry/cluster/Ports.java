package dev.quarry.cluster;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The servers' ports. They are picked once and kept in a file, since HBase stores addresses. */
final class Ports {
  /** Below those that the system hands to outgoing connections, so a restart finds its own free. */
  private static final int FIRST = 20_000;

  private static final int END = 32_000;

  private final Path file;
  private final Set<Integer> reserved;
  private final Properties kept = new Properties();

  Ports(Path file, Set<Integer> reserved) throws IOException {
    this.file = file;
    this.reserved = reserved;
    if (Files.exists(file)) {
      try (Reader reader = Files.newBufferedReader(file)) {
        kept.load(reader);
      }
    }
  }

  String of(String name) {
    if (!kept.containsKey(name)) {
      kept.setProperty(name, pick());
      try (Writer writer = Files.newBufferedWriter(file)) {
        kept.store(writer, null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return kept.getProperty(name);
  }

  private String pick() {
    return ThreadLocalRandom.current()
        .ints(END - FIRST, FIRST, END)
        .filter(port -> !reserved.contains(port) && isFree(port))
        .mapToObj(String::valueOf)
        .filter(port -> !kept.containsValue(port))
        .findFirst()
        .orElseThrow(() -> new ClusterFailure("no port is free on 127.0.0.1"));
  }

  static boolean isFree(int port) {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (IOException e) {
      return false;
    }
  }
}
