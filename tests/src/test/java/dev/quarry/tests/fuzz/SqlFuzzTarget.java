package dev.quarry.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.Parser;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.StatementShape;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.CharacterSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Any text must parse, or fail with an SQL error. The first byte chooses the options. */
public final class SqlFuzzTarget {
  private static final List<SqlMode> MODES =
      List.of(
          SqlMode.ANSI_QUOTES,
          SqlMode.NO_BACKSLASH_ESCAPES,
          SqlMode.PIPES_AS_CONCAT,
          SqlMode.HIGH_NOT_PRECEDENCE,
          SqlMode.REAL_AS_FLOAT,
          SqlMode.IGNORE_SPACE);
  private static final int MARKERS = 1 << 6;
  private static final int LATIN1 = 1 << 7;
  private static final StatementShape SHAPE = new StatementShape(16);

  private SqlFuzzTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    ParserOptions options = options(input[0]);
    if (SHAPE.read(input, 1, input.length, options)) {
      for (int i = 0; i < SHAPE.literalCount(); i++) {
        SHAPE.appendValue(i, new ByteBuilder());
      }
    }
    try {
      int start = 1;
      do {
        start = Parser.parseNext(input, start, input.length, options).next();
      } while (start < input.length);
    } catch (SqlException clean) {
      if (clean.code() == SqlException.internal().code()) {
        throw clean;
      }
    }
  }

  private static ParserOptions options(int bits) {
    ParserOptions options =
        ParserOptions.of(
                MODES.stream()
                    .filter(mode -> (bits >> MODES.indexOf(mode) & 1) != 0)
                    .collect(Collectors.toSet()))
            .withClient((bits & LATIN1) == 0 ? CharacterSet.UTF8MB4 : CharacterSet.LATIN1);
    return (bits & MARKERS) == 0 ? options : options.withMarkers();
  }

  /** The statements of the SQL files and of the interleavings. */
  static List<byte[]> seeds() throws IOException {
    Pattern statement =
        Pattern.compile("(?m)^(?:(?:statement|query).*\\n|[A-Z]: )(.+?)(?: -> .*)?$");
    List<byte[]> seeds = new ArrayList<>();
    for (String directory : List.of("sql", "interleavings")) {
      try (Stream<Path> files = Files.list(Path.of("src/test", directory))) {
        for (Path file : files.sorted().toList()) {
          statement
              .matcher(Files.readString(file))
              .results()
              .forEach(found -> seeds.add(("\0" + found.group(1)).getBytes(UTF_8)));
        }
      }
    }
    return seeds;
  }
}
