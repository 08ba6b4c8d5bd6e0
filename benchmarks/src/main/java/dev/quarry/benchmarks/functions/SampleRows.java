package dev.quarry.benchmarks.functions;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with a column of each kind that functions take. Nearly all its strings are distinct. */
final class SampleRows {
  private static final String DEFINITION =
      """
      CREATE TABLE sample (
        id INT PRIMARY KEY, small INT, big BIGINT, price DECIMAL(12,2), ratio DOUBLE,
        phrase VARCHAR(80), list VARCHAR(40), digits VARCHAR(20), written VARCHAR(20),
        ip VARCHAR(40), ip6 VARCHAR(40), day DATE, moment DATETIME, span TIME, document JSON)
      """;
  private static final List<String> WORDS =
      List.of("Granite", "slate", "marble", "Basalt", "chalk", "flint", "quartz", "Shale", "grès");

  private SampleRows() {}

  static Path write(Path directory, int count) throws IOException {
    Path file = directory.resolve("sample.tsv");
    SplittableRandom random = new SplittableRandom(1);
    Iterable<String> lines =
        () -> IntStream.range(0, count).mapToObj(id -> row(id, random)).iterator();
    return Files.write(file, lines);
  }

  private static String row(int id, SplittableRandom random) {
    LocalDateTime moment =
        LocalDateTime.ofEpochSecond(random.nextLong(100_000_000, 2_000_000_000), 0, ZoneOffset.UTC);
    String written = moment.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' ');
    String first = WORDS.get(random.nextInt(WORDS.size()));
    String second = WORDS.get(random.nextInt(WORDS.size()));
    long big = random.nextLong(1, 1L << 40);
    return Stream.of(
            id,
            random.nextInt(1, 13),
            big,
            BigDecimal.valueOf(random.nextLong(1, 10_000_000), 2),
            random.nextDouble(0.001, 1),
            first + " and " + second + " from pit " + id + " ",
            first + "," + id + "," + second,
            big,
            written,
            random.ints(4, 0, 256).mapToObj(Integer::toString).collect(Collectors.joining(".")),
            random
                .ints(8, 0, 65536)
                .mapToObj(Integer::toHexString)
                .collect(Collectors.joining(":")),
            moment.toLocalDate(),
            written,
            written.substring(written.indexOf(' ') + 1),
            "{\"id\": %d, \"name\": \"%s\", \"tags\": [\"%s\", %d], \"size\": {\"w\": 2.5}}"
                .formatted(id, first, second, big))
        .map(String::valueOf)
        .collect(Collectors.joining("\t"));
  }

  static void load(Path file, Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(DEFINITION);
      // Otherwise the servers stop at different lengths.
      statement.execute("SET group_concat_max_len = 100000000");
      statement.execute(
          "LOAD DATA LOCAL INFILE '" + file.toString().replace("'", "''") + "' INTO TABLE sample");
    }
  }
}
