package dev.quarry.benchmarks.reports;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Invents 90 days of a web site's events, in the order of time and the same on every run. Users,
 * pages and phrases follow Zipf's law: a few are everywhere, and most are rare.
 */
final class Events {
  static final String DEFINITION =
      """
      CREATE TABLE events (
        id BIGINT NOT NULL, happened DATETIME NOT NULL, event_date DATE NOT NULL, user_id BIGINT NOT NULL,
        visit_id BIGINT NOT NULL, country VARCHAR(20) NOT NULL, city VARCHAR(40) NOT NULL, lang VARCHAR(8) NOT NULL,
        browser VARCHAR(20) NOT NULL, browser_version INT NOT NULL, os VARCHAR(20) NOT NULL, screen_width INT NOT NULL,
        is_mobile INT NOT NULL, address BIGINT NOT NULL, kind VARCHAR(12) NOT NULL, site VARCHAR(40) NOT NULL,
        url VARCHAR(200) NOT NULL, title VARCHAR(100) NOT NULL, referrer VARCHAR(200), phrase VARCHAR(100),
        campaign VARCHAR(40), status INT NOT NULL, duration_ms INT NOT NULL, bytes INT NOT NULL, revenue DECIMAL(10, 2),
        PRIMARY KEY (id))""";

  private static final String NULL = "\\N";
  private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
  private static final long SECONDS = 90 * 86_400;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final String CONSONANTS = "bdfghklmnprstvwz";
  private static final String VOWELS = "aeio";
  private static final List<String> KINDS =
      List.of("view", "scroll", "click", "search", "cart", "share", "purchase");
  private static final List<String> SYSTEMS =
      List.of("android", "windows", "ios", "macos", "linux");
  private static final List<Integer> STATUSES = List.of(200, 200, 200, 304, 302, 404, 500);

  private final SplittableRandom random = new SplittableRandom(1);
  private final long rows;

  Events(long rows) {
    this.rows = rows;
  }

  void write(Writer out) throws IOException {
    for (long id = 1, visit = 1; id <= rows; visit++) {
      String visitor = visitor(visit);
      for (int left = 1 + skewed(random, 12); left > 0 && id <= rows; left--, id++) {
        LocalDateTime moment = START.plusSeconds(id * SECONDS / (rows + 1));
        out.append(join(id, TIME.format(moment), moment.toLocalDate(), visitor, action()))
            .append('\n');
      }
    }
  }

  /** The columns from user_id to address. All but the visit follow from the user. */
  private String visitor(long visit) {
    SplittableRandom user =
        new SplittableRandom(
            random.nextInt(4) == 0 ? skewed(random, 100_000) : random.nextLong(1 + rows / 10));
    int country = skewed(user, 120);
    int system = skewed(user, SYSTEMS.size());
    return join(
        user.nextLong(Long.MAX_VALUE),
        visit,
        word(100 + country),
        word(5000 + country * 50 + skewed(user, 50)),
        word(country % 30),
        word(9000 + skewed(user, 12)),
        130 - skewed(user, 40),
        SYSTEMS.get(system),
        360 + 40 * user.nextInt(50),
        system == 0 || system == 2 ? 1 : 0,
        user.nextLong(1L << 32));
  }

  /** The columns from kind on. */
  private String action() {
    String kind = KINDS.get(skewed(random, KINDS.size()));
    int page = skewed(random, 3_000_000);
    return join(
        kind,
        site(page),
        url(page),
        word(page % 977) + " " + word(page) + " " + word(page % 89),
        random.nextInt(3) == 0 ? url(skewed(random, 500_000)) : NULL,
        kind.equals("search")
            ? word(skewed(random, 20_000)) + " " + word(skewed(random, 300))
            : NULL,
        random.nextInt(10) == 0 ? "campaign-" + word(skewed(random, 400)) : NULL,
        STATUSES.get(skewed(random, STATUSES.size())),
        skewed(random, 60_000),
        200 + skewed(random, 2_000_000),
        kind.equals("purchase") ? BigDecimal.valueOf(100 + skewed(random, 100_000), 2) : NULL);
  }

  private static String site(int page) {
    return word(4096 + skewed(new SplittableRandom(page), 2000)) + ".example";
  }

  private static String url(int page) {
    return "https://"
        + site(page)
        + "/"
        + word(page % 211)
        + "/"
        + word(page)
        + (page % 5 == 0 ? "?item=" + page % 1000 : "");
  }

  /** A number below the bound, whose chance falls as one over its size. */
  private static int skewed(SplittableRandom source, int bound) {
    return (int) Math.pow(bound + 1, source.nextDouble()) - 1;
  }

  /** A word of its own for each number. */
  private static String word(int number) {
    StringBuilder word = new StringBuilder();
    for (int rest = number;
        rest > 0 || word.isEmpty();
        rest /= CONSONANTS.length() * VOWELS.length()) {
      word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
          .append(VOWELS.charAt(rest / CONSONANTS.length() % VOWELS.length()));
    }
    return word.toString();
  }

  private static String join(Object... fields) {
    return Joiner.on('|').join(fields);
  }
}
