package dev.quarry.parser;

import static java.util.Objects.requireNonNullElse;

import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.file.DateOrder;
import dev.quarry.types.file.FileFormat;
import dev.quarry.types.file.FileOptions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses FILE(), INTO OUTFILE and INTO DUMPFILE. */
final class FileParser {
  private final Parser parser;
  private final Tokens tokens;

  private @Nullable FileFormat format;
  private @Nullable String characterSet;
  private @Nullable Character delimiter;
  private String quote = "\"";
  private @Nullable Integer skip;
  private @Nullable Integer header;
  private @Nullable Integer footer;
  private @Nullable DateOrder dates;
  private @Nullable Character decimalMark;
  private List<String> nulls = List.of();
  private final List<TableReference.FileColumn> columns = new ArrayList<>();
  private boolean infersOthers = true;

  FileParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** What follows INTO. */
  Invocation.Outfile outfile() {
    boolean raw = tokens.nextWord().equals("DUMPFILE");
    String path = tokens.string();
    if (raw) {
      return new Invocation.Outfile(path, null, null);
    }
    return tokens.accept("FORMAT")
        ? new Invocation.Outfile(path, oneOf(FileFormat.values()), null)
        : new Invocation.Outfile(path, null, new DmlParser(parser).fileFormat(false));
  }

  /**
   * What follows the word FILE and its parenthesis. The alias is the file's name up to the first
   * dot, unless another is written.
   */
  TableReference table(Supplier<@Nullable String> alias) {
    String path = tokens.string();
    Set<String> given = new LinkedHashSet<>();
    while (!tokens.accept(')')) {
      tokens.accept(',');
      tokens.require(given.add(tokens.word()));
      option();
    }
    FileOptions options =
        new FileOptions(
            format(path, given),
            characterSet,
            delimiter,
            quote,
            skip,
            header,
            footer,
            dates,
            decimalMark,
            nulls);
    String stem =
        tokens.options().storedName(path.replaceFirst("(?s)^(?:.*[/\\\\])?\\.*([^.]*).*", "$1"));
    return new TableReference.File(
        path, options, List.copyOf(columns), infersOthers, requireNonNullElse(alias.get(), stem));
  }

  private void option() {
    if (TypeParser.acceptCharacterSet(tokens)) {
      characterSet = tokens.lowerCaseName();
    } else if (tokens.accept("FORMAT")) {
      format = oneOf(FileFormat.values());
    } else if (tokens.accept("DELIMITER")) {
      delimiter = sign("DELIMITER", "[\\p{Punct} \\t\\x01\\x1F]").charAt(0);
    } else if (tokens.accept("QUOTE")) {
      quote = sign("QUOTE", "\\p{Punct}?");
    } else if (tokens.accept("SKIP")) {
      skip = lines("SKIP", Integer.MAX_VALUE);
    } else if (tokens.accept("HEADER")) {
      header = lines("HEADER", FileOptions.MAX_MARGIN_ROWS);
    } else if (tokens.accept("FOOTER")) {
      footer = lines("FOOTER", FileOptions.MAX_MARGIN_ROWS);
    } else if (tokens.accept("DATES")) {
      dates = oneOf(DateOrder.values());
    } else if (tokens.accept("DECIMAL")) {
      decimalMark = sign("DECIMAL", "[.,]").charAt(0);
    } else if (tokens.accept("NULL")) {
      nulls = tokens.at('(') ? tokens.parenthesizedList(tokens::string) : List.of(tokens.string());
    } else {
      columns();
    }
  }

  private void columns() {
    tokens.expect("COLUMNS", "(");
    do {
      infersOthers = tokens.accept('*');
      if (!infersOthers) {
        String name = tokens.name();
        columns.add(new TableReference.FileColumn(name, new TypeParser(tokens).columnType(name)));
      }
    } while (!infersOthers && tokens.accept(','));
    tokens.expect(')');
  }

  /** Settles the format, and checks that the other options suit it. */
  private FileFormat format(String path, Set<String> options) {
    FileFormat chosen = format != null ? format : FileFormat.of(path);
    chosen = chosen == null && delimiter != null ? FileFormat.CSV : chosen;
    if (chosen == null) {
      throw SqlException.withMessage(
          ErrorCode.WRONG_ARGUMENTS,
          "The name '"
              + path
              + "' does not tell the file's format. Say FORMAT CSV, TSV, JSONL or PARQUET");
    }
    for (String option : options) {
      if (chosen == FileFormat.PARQUET
          ? !option.equals("FORMAT")
          : chosen == FileFormat.JSONL
              && Set.of("DELIMITER", "QUOTE", "HEADER", "FOOTER").contains(option)) {
        throw new SqlException(ErrorCode.WRONG_USAGE, chosen, option);
      }
    }
    if (delimiter != null ? quote.indexOf(delimiter) >= 0 : quote.matches("[,;|]")) {
      throw new SqlException(ErrorCode.WRONG_USAGE, "DELIMITER", "QUOTE");
    }
    return chosen;
  }

  private <T extends Enum<T>> T oneOf(T[] choices) {
    return Stream.of(choices)
        .filter(choice -> tokens.accept(choice.name()))
        .findFirst()
        .orElseThrow(tokens::error);
  }

  private String sign(String option, String pattern) {
    String text = tokens.string();
    if (!text.matches(pattern)) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, option);
    }
    return text;
  }

  private int lines(String option, int maximum) {
    long count = tokens.integer();
    if (count > maximum) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, option);
    }
    return (int) count;
  }
}
