package dev.quarry.benchmarks.dump;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.UUID;

/** A table of orders with two secondary indexes, in the form that mysqldump writes. */
final class DumpFile {
  /** mysqldump's default {@code net_buffer_length}. */
  private static final int STATEMENT_BYTES = 1_046_528;

  private static final String START =
      """
      SET NAMES utf8mb4, TIME_ZONE='+00:00', UNIQUE_CHECKS=0, FOREIGN_KEY_CHECKS=0, SQL_MODE='NO_AUTO_VALUE_ON_ZERO';
      DROP TABLE IF EXISTS `orders`;
      CREATE TABLE `orders` (
        `id` bigint NOT NULL AUTO_INCREMENT,
        `customer` int NOT NULL,
        `status` enum('open','paid','sent') NOT NULL,
        `total` decimal(10,2) NOT NULL,
        `placed` datetime NOT NULL,
        `city` varchar(40) NOT NULL,
        `note` varchar(200) DEFAULT NULL,
        PRIMARY KEY (`id`),
        KEY `by_customer` (`customer`),
        KEY `by_time` (`placed`)
      ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
      LOCK TABLES `orders` WRITE;
      /*!40000 ALTER TABLE `orders` DISABLE KEYS */;
      """;
  private static final String END =
      """
      /*!40000 ALTER TABLE `orders` ENABLE KEYS */;
      UNLOCK TABLES;
      """;
  private static final List<String> STATES = List.of("open", "paid", "sent");
  private static final List<String> CITIES =
      List.of("Carrara", "Portland", "Caen", "Solnhofen", "Évora", "L\\'Aquila", "Barre");
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

  private DumpFile() {}

  static Path write(Path directory, int rows) throws IOException {
    Path file = directory.resolve("orders.sql");
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(START);
      for (int id = 1; id <= rows; ) {
        StringJoiner insert = new StringJoiner(",", "INSERT INTO `orders` VALUES ", ";\n");
        while (id <= rows && insert.length() < STATEMENT_BYTES) {
          insert.add(row(id++, random));
        }
        out.write(insert.toString());
      }
      out.write(END);
    }
    return file;
  }

  private static String row(int id, SplittableRandom random) {
    long second = random.nextLong(1_500_000_000, 1_700_000_000);
    return "(%s,%s,'%s',%s,'%s','%s',%s)"
        .formatted(
            id,
            random.nextInt(100_000),
            STATES.get(random.nextInt(STATES.size())),
            BigDecimal.valueOf(random.nextLong(100, 1_000_000), 2),
            MOMENT.format(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC)),
            CITIES.get(random.nextInt(CITIES.size())),
            random.nextInt(4) == 0
                ? "NULL"
                : "'Leave at gate "
                    + random.nextInt(100)
                    + ", quote "
                    + new UUID(random.nextLong(), id)
                    + "'");
  }
}
