package dev.quarry.parser.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A statement without its values, comments and layout, by which its runs are counted together. A
 * literal is {@code ?}, a list of them is {@code (...)}, and further such lists add nothing.
 */
public final class DigestText {
  /** Counting a large INSERT must not cost another pass over it. */
  private static final int MAX_READ_BYTES = 4096;

  private static final int MAX_LENGTH = 1024;
  private static final String VALUE = "?";
  private static final String LIST = "(...)";
  private static final String MORE = "...";
  private static final Set<String> NO_SPACE_AFTER = Set.of("(", ".");
  private static final Set<String> NO_SPACE_BEFORE = Set.of(")", ".", ",");

  private final List<String> words = new ArrayList<>();

  private DigestText() {}

  public static String of(byte[] sql, int start, int end, ParserOptions options) {
    DigestText text = new DigestText();
    Lexer lexer = new Lexer();
    int limit = Math.min(end, start + MAX_READ_BYTES);
    for (lexer.open(sql, start, limit, options);
        lexer.kind() != TokenKind.END && lexer.kind() != TokenKind.INVALID && !lexer.isSymbol(';');
        lexer.advance()) {
      // The last token before a cut may be only part of one.
      if (limit == end || lexer.end() < limit) {
        text.add(lexer, sql);
      }
    }
    if (limit < end && !lexer.isSymbol(';')) {
      text.cut();
    }
    String joined = text.joined();
    return joined.length() > MAX_LENGTH ? joined.substring(0, MAX_LENGTH) + " " + MORE : joined;
  }

  private String joined() {
    StringBuilder text = new StringBuilder();
    String previous = "(";
    for (String word : words) {
      boolean tight = NO_SPACE_AFTER.contains(previous) || NO_SPACE_BEFORE.contains(word);
      text.append(tight ? "" : " ").append(word);
      previous = word;
    }
    return text.toString();
  }

  private void add(Lexer token, byte[] sql) {
    if (token.kind() != TokenKind.WORD
        && token.kind() != TokenKind.QUOTED_NAME
        && token.kind() != TokenKind.SYMBOL) {
      addValue();
      return;
    }
    String written = new String(sql, token.start(), token.end() - token.start(), UTF_8);
    String upperCase = token.kind() == TokenKind.WORD ? written.toUpperCase(Locale.ROOT) : written;
    if (written.equals(VALUE)
        || (upperCase.equals("NULL") && !endsWith("IS") && !endsWith("NOT"))) {
      addValue();
    } else if (written.equals(")")) {
      closeParenthesis();
    } else {
      words.add(ReservedWords.contains(upperCase) ? upperCase : written);
    }
  }

  private void addValue() {
    if (endsWith("(", "-") || endsWith(",", "-") || endsWith("=", "-")) {
      drop(1);
    }
    words.add(VALUE);
  }

  private void closeParenthesis() {
    int open = startOfValues();
    if (open < 0 || open == words.size() - 1) {
      words.add(")");
      return;
    }
    drop(words.size() - open);
    if (endsWith(LIST, ",")) {
      drop(1);
    } else {
      words.add(LIST);
    }
  }

  /** The place of a parenthesis that only values follow, or -1. */
  private int startOfValues() {
    int at = words.size() - 1;
    while (at >= 0
        && (words.get(at).equals(VALUE)
            || words.get(at).equals(",")
            || words.get(at).equals("-"))) {
      at--;
    }
    return at >= 0 && words.get(at).equals("(") ? at : -1;
  }

  /** Where in a list the text was cut must not show, since that depends on the values. */
  private void cut() {
    int open = startOfValues();
    if (open >= 0) {
      words.add(VALUE);
      closeParenthesis();
    } else if (endsWith(",")) {
      drop(1);
    }
    words.add(MORE);
  }

  private boolean endsWith(String last) {
    return !words.isEmpty() && words.get(words.size() - 1).equals(last);
  }

  private boolean endsWith(String previous, String last) {
    return words.size() > 1 && endsWith(last) && words.get(words.size() - 2).equals(previous);
  }

  private void drop(int count) {
    words.subList(words.size() - count, words.size()).clear();
  }
}
