package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.TokenCursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement as it is typed in the shell.
 *
 * @param vertical whether it ends in {@code \G}, which asks for a line for each value
 */
record Typed(String sql, boolean vertical) {
  /** The statements of some input, or null if the last is still to be ended. */
  static @Nullable List<Typed> split(String input, Delimiter delimiter, ParserOptions options) {
    if (!delimiter.matters(input)) {
      return split(input, options);
    }
    List<Typed> statements = new ArrayList<>();
    int start = 0;
    for (Delimiter.Mark mark : delimiter.marksIn(input)) {
      if (mark.endsStatement()) {
        statements.add(new Typed(input.substring(start, mark.start()), false));
      }
      start = mark.end();
    }
    String rest = input.substring(start).strip();
    if (rest.endsWith("\\G") || rest.endsWith("\\g")) {
      statements.add(new Typed(rest.substring(0, rest.length() - 2), rest.endsWith("G")));
      return statements;
    }
    return rest.isEmpty() || rest.endsWith("\\c") ? statements : null;
  }

  private static @Nullable List<Typed> split(String input, ParserOptions options) {
    byte[] text = input.getBytes(UTF_8);
    List<Typed> statements = new ArrayList<>();
    int start = 0;
    boolean pending = false;
    TokenCursor token = new TokenCursor(text, options);
    for (; !token.atEnd(); token.advance()) {
      byte command = token.is("\\") && token.end() < text.length ? text[token.end()] : 0;
      if (!token.is(";") && command != 'G' && command != 'g' && command != 'c') {
        pending = true;
        continue;
      }
      if (pending && command != 'c') {
        statements.add(
            new Typed(new String(text, start, token.start() - start, UTF_8), command == 'G'));
      }
      start = token.end();
      if (command != 0) {
        start++;
        token.advance();
      }
      // A word may follow the command's letter without a space.
      pending = token.end() > start;
    }
    return pending || token.isMalformed() ? null : statements;
  }
}
