package dev.quarry.benchmarks.wide;

import com.google.common.math.Quantiles;
import dev.quarry.benchmarks.harness.DatabaseServer;
import dev.quarry.benchmarks.harness.Report;
import dev.quarry.benchmarks.harness.WorkDirectory;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times each feature through each interface. All must find equally many rows. */
@Command(name = "wide", description = "Many features at three sizes, beside MariaDB.")
public final class WideBenchmark implements Callable<Integer> {
  private static final int BUFFER_POOL_MEGABYTES = 1024;
  private static final int SIZES = 3;
  private static final String PREPARING =
      "useServerPrepStmts=true&cachePrepStmts=true&prepStmtCacheSqlLimit=4096&prepStmtCacheSize=200";

  @Mixin WorkDirectory work = new WorkDirectory();

  @Option(
      names = "--rows",
      description = "The smallest size, up to 10,000. The others are 10 and 100 times that.")
  int rows = 1000;

  @Option(
      names = "--millis",
      description = "How long each case is repeated, after as long a warm-up.")
  int millis = 100;

  @Option(names = "--only", description = "A regular expression for the names of features.")
  Pattern only = Pattern.compile("");

  /** One way to a database. */
  private record Door(Connection connection, boolean prepares) {}

  /** In microseconds. Quarry's embedded driver stands beside MariaDB's prepared statements. */
  private record Times(
      double text, double prepared, double embedded, double peerText, double peerPrepared) {
    double[] ratios() {
      return new double[] {text / peerText, prepared / peerPrepared, embedded / peerPrepared};
    }
  }

  @Override
  public Integer call() throws IOException, SQLException {
    List<Feature> features =
        Feature.all().stream().filter(each -> only.matcher(each.name()).find()).toList();
    Map<Feature, Times> smaller = Map.of();
    try (WorkDirectory directory = work;
        DatabaseServer quarry = DatabaseServer.quarry(directory.path());
        DatabaseServer mariaDb = DatabaseServer.mariaDb(directory.path(), BUFFER_POOL_MEGABYTES);
        Connection text = quarry.connect();
        Connection prepared = quarry.connectWith(PREPARING);
        Connection embedded =
            DriverManager.getConnection(
                "jdbc:quarry:file:" + directory.path().resolve("embedded") + "?database=bench");
        Connection peerText = mariaDb.connect();
        Connection peerPrepared = mariaDb.connectWith(PREPARING)) {
      List<Door> doors =
          List.of(
              new Door(text, false),
              new Door(prepared, true),
              new Door(embedded, true),
              new Door(peerText, false),
              new Door(peerPrepared, true));
      for (int i = 0, size = rows; i < SIZES; i++, size *= 10) {
        for (Connection connection : List.of(text, embedded, peerText)) {
          fill(connection, size);
        }
        for (Door door : doors) {
          door.connection.setCatalog("rows" + size);
        }
        Map<Feature, Times> times = new LinkedHashMap<>();
        for (Feature feature : features) {
          times.put(feature, time(feature, doors, size));
        }
        print(size, times, smaller);
        smaller = times;
      }
    }
    return ExitCode.OK;
  }

  private static void fill(Connection connection, int size) throws IOException, SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE rows" + size);
      statement.execute("USE rows" + size);
      for (String sql : Feature.linesOf("tables.sql")) {
        statement.execute(sql.replace("{rows}", Integer.toString(size)));
      }
    }
  }

  private Times time(Feature feature, List<Door> doors, int size) throws SQLException {
    Set<Long> counts = new HashSet<>();
    double[] micros = new double[doors.size()];
    for (int i = 0; i < micros.length; i++) {
      Door door = doors.get(i);
      counts.add(feature.run(door.connection, door.prepares, 1));
      repeat(feature, door, size);
      micros[i] = repeat(feature, door, size);
    }
    if (counts.size() > 1) {
      throw new IllegalStateException(
          feature.name() + " finds different counts of rows: " + counts);
    }
    return new Times(micros[0], micros[1], micros[2], micros[3], micros[4]);
  }

  /** Returns the median time. */
  private double repeat(Feature feature, Door door, int size) throws SQLException {
    SplittableRandom random = new SplittableRandom(size);
    List<Double> micros = new ArrayList<>();
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    for (long start = System.nanoTime(); micros.isEmpty() || start < end; ) {
      feature.run(door.connection, door.prepares, random.nextInt(size / 10));
      long now = System.nanoTime();
      micros.add((now - start) / 1e3);
      start = now;
    }
    return Quantiles.median().compute(micros);
  }

  private static void print(int size, Map<Feature, Times> times, Map<Feature, Times> smaller) {
    Report report =
        new Report(
            String.format(Locale.ROOT, "%,d rows", size),
            "text us",
            "MariaDB us",
            "text ratio",
            "prepared ratio",
            "embedded ratio",
            "growth");
    times.forEach(
        (feature, now) -> {
          Times before = smaller.get(feature);
          double[] ratios = now.ratios();
          report.add(
              feature.name(),
              now.text,
              now.peerText,
              ratios[0],
              ratios[1],
              ratios[2],
              before == null ? Double.NaN : now.text / before.text);
        });
    double[] means = Report.geometricMeans(times.values().stream().map(Times::ratios).toList());
    report.add("geometric mean", Double.NaN, Double.NaN, means[0], means[1], means[2], Double.NaN);
    report.print();
  }
}
