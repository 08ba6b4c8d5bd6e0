package dev.quarry.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * One HBase on local files for all tests of a JVM, each of which takes a table of its own. It runs
 * the jars that {@code mvn package} has made, and leaves its logs in {@code target/cluster-*}.
 */
public final class SharedCluster {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final String HBASE_JARS = ROOT + "/hbase-cluster/servers/target/lib/*";

  private static LocalCluster cluster;

  private SharedCluster() {}

  static void assumeJavaThatRunsHBase() {
    assumeTrue(
        Runtime.version().feature() <= LocalCluster.NEWEST_JAVA, "HBase needs an older Java");
  }

  /** Starts it at the first call. Skips the calling test on a Java that HBase does not run on. */
  public static synchronized LocalCluster get() {
    assumeJavaThatRunsHBase();
    if (cluster == null) {
      try {
        LocalCluster started =
            new LocalCluster(
                Files.createTempDirectory(Path.of("target"), "cluster-"),
                Storage.LOCAL_FILES,
                HBASE_JARS + ":" + ROOT.resolve("hbase-region/target/quarry-region.jar"),
                Set.of(),
                System.err::println);
        started.startHBase();
        cluster = started;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return cluster;
  }

  /** Sends a signal such as {@code STOP} to the region server that has a port. */
  public static void signalRegionServer(int port, String signal)
      throws IOException, InterruptedException {
    String name =
        get().ports().of("region-1").equals(String.valueOf(port)) ? "region-1" : "region-2";
    String pid = Files.readString(get().directory().resolve(name + ".pid")).strip();
    assertEquals(
        0, new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pid).start().waitFor());
  }
}
