package dev.quarry.embedded.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.embedded.client.SqlErrors;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a URL and its properties ask for.
 *
 * @param store the URL up to its options, with a directory's real path; equal for one database
 * @param directory null for a database in memory
 */
record JdbcUrl(
    String text,
    String store,
    @Nullable Path directory,
    @Nullable String database,
    long memoryBytes,
    @Nullable Integer lowerCaseTableNames,
    boolean allowsSeveralStatements) {
  static final String PREFIX = "jdbc:quarry:";
  static final String MEMORY_PREFIX = PREFIX + "mem:";
  static final String FILE_PREFIX = PREFIX + "file:";

  /** Of a database that was opened by other means. Such a URL never opens one. */
  static final String ADOPTED_PREFIX = PREFIX + "open:";

  /** jOOQ takes a connection for MySQL's if its URL holds this anywhere. */
  private static final String DIALECT = ":mysql:";

  /**
   * Each with the pattern of its values. Pools pass a user and a password, which are not needed.
   */
  static final Map<String, String> OPTIONS =
      Map.of(
          "database",
          ".+",
          "memoryMegabytes",
          "[1-9]\\d{0,7}",
          "lowerCaseTableNames",
          "0|1",
          "allowMultiQueries",
          "true|false",
          "dialect",
          DIALECT,
          "user",
          ".*",
          "password",
          ".*");

  static JdbcUrl parse(String url, Properties properties) throws SQLException {
    int query = url.indexOf('?');
    String store = query < 0 ? url : url.substring(0, query);
    Map<String, String> options = options(query < 0 ? "" : url.substring(query + 1), properties);
    Path directory = null;
    if (store.startsWith(FILE_PREFIX) && !store.equals(FILE_PREFIX)) {
      directory = directory(store.substring(FILE_PREFIX.length()));
      store = FILE_PREFIX + directory;
    } else if (store.startsWith(MEMORY_PREFIX) && !store.equals(MEMORY_PREFIX)) {
      options.putIfAbsent("database", store.substring(MEMORY_PREFIX.length()));
    } else if (!store.startsWith(ADOPTED_PREFIX)) {
      throw wrong(store + " is neither jdbc:quarry:mem:NAME nor jdbc:quarry:file:DIR");
    }
    if (store.contains(";")) {
      throw wrong("options follow a ?, with & between them, and not a semicolon");
    }
    String megabytes = options.get("memoryMegabytes");
    String nameCase = options.get("lowerCaseTableNames");
    return new JdbcUrl(
        url,
        store,
        directory,
        options.get("database"),
        megabytes == null ? LocalDatabase.guestHeapBytes() : Long.parseLong(megabytes) << 20,
        nameCase == null ? null : Integer.valueOf(nameCase),
        Boolean.parseBoolean(options.get("allowMultiQueries")));
  }

  /** A URL that means the same, and tells tools which SQL to write. */
  String withDialect() {
    return text.contains(DIALECT)
        ? text
        : text + (text.contains("?") ? "&" : "?") + "dialect=" + DIALECT;
  }

  private static Map<String, String> options(String query, Properties properties)
      throws SQLException {
    Map<String, String> options = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      if (OPTIONS.containsKey(name)) {
        options.put(name, properties.getProperty(name));
      }
    }
    for (String option : query.split("&", -1)) {
      String[] parts = option.split("=", 2);
      if (!option.isEmpty()) {
        options.put(parts[0], parts.length == 1 ? "" : decode(parts[1]));
      }
    }
    for (Map.Entry<String, String> option : options.entrySet()) {
      String pattern = OPTIONS.get(option.getKey());
      if (pattern == null) {
        throw wrong(
            option.getKey() + " is not one of the options " + new TreeSet<>(OPTIONS.keySet()));
      } else if (!option.getValue().matches("(?s)" + pattern)) {
        throw wrong(option.getKey() + " cannot be '" + option.getValue() + "'");
      }
    }
    return options;
  }

  private static String decode(String value) throws SQLException {
    try {
      return URLDecoder.decode(value, UTF_8);
    } catch (IllegalArgumentException e) {
      throw wrong("a % in an option's value must be written %25");
    }
  }

  /** Links are followed, so that every spelling of a directory finds the same open database. */
  private static Path directory(String name) throws SQLException {
    try {
      Path path = Path.of(name).toAbsolutePath();
      Path existing = path;
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      return existing.toRealPath().resolve(existing.relativize(path)).normalize();
    } catch (IOException | InvalidPathException e) {
      throw wrong("the directory cannot be used: " + e.getMessage());
    }
  }

  private static SQLException wrong(String problem) {
    return SqlErrors.cannotConnect("Wrong URL: " + problem, null);
  }
}
