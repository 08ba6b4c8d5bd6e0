package dev.quarry.executor.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import com.google.protobuf.ByteString;
import dev.quarry.catalog.fulltext.Words;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads the text of AGAINST. */
final class QueryReader {
  private static final int MAX_NESTING = 31;
  private static final int IN_SEQUENCE = -1;
  private static final Pattern BOOLEAN_TOKEN =
      Pattern.compile("\"[^\"\\n]*+\"|[*()+\\-<>~@]|[^\"\\s*()+\\-<>~@%]++");
  private static final Pattern NATURAL_TOKEN = Pattern.compile("\"[^\"\\n]*+\"|[^\"\\s]++");
  private static final Map<String, Term.Role> ROLES =
      Map.of(
          "+",
          Term.Role.REQUIRED,
          "-",
          Term.Role.EXCLUDED,
          ">",
          Term.Role.RAISED,
          "<",
          Term.Role.LOWERED,
          "~",
          Term.Role.NOISE);

  private final Words words;
  private final Deque<String> tokens = new ArrayDeque<>();

  private QueryReader(String text, Pattern token, Words words) {
    this.words = words;
    token.matcher(text).results().forEach(match -> tokens.add(match.group()));
  }

  /** Only quotes mean anything, and with n-grams not even those. */
  static List<Term> natural(String text, Words words) {
    QueryReader reader = new QueryReader(text, NATURAL_TOKEN, words);
    List<Term> terms = new ArrayList<>();
    for (String token : reader.tokens) {
      if (token.startsWith("\"") && !words.areNgrams()) {
        terms.add(reader.phrase(Term.Role.OPTIONAL, token, IN_SEQUENCE));
      } else {
        reader
            .phrase(Term.Role.OPTIONAL, token, IN_SEQUENCE)
            .indexed()
            .forEach(key -> terms.add(new Term.Word(Term.Role.OPTIONAL, key, false)));
      }
    }
    return terms;
  }

  static List<Term> inBooleanMode(String text, Words words) {
    QueryReader reader = new QueryReader(text, BOOLEAN_TOKEN, words);
    List<Term> terms = reader.terms(0);
    if (!reader.tokens.isEmpty()) {
      throw unexpected(reader.tokens.peek());
    }
    return terms;
  }

  private List<Term> terms(int depth) {
    if (depth > MAX_NESTING) {
      throw new SqlException(ErrorCode.NESTING_TOO_DEEP, MAX_NESTING);
    }
    List<Term> terms = new ArrayList<>();
    while (!tokens.isEmpty() && !")".equals(tokens.peek())) {
      String token = next();
      Term.Role role = ROLES.getOrDefault(token, Term.Role.OPTIONAL);
      token = role == Term.Role.OPTIONAL ? token : next();
      if (token.equals("(")) {
        terms.add(new Term.Group(role, terms(depth + 1)));
        next();
      } else if (token.startsWith("\"")) {
        terms.add(phrase(role, token, accept("@") ? distance() : IN_SEQUENCE));
      } else {
        while (token.equals("*")) {
          token = next();
        }
        if (ROLES.containsKey(token) || "()@\"".contains(token.substring(0, 1))) {
          throw unexpected(token);
        }
        addWords(role, token, accept("*"), terms);
      }
    }
    return terms;
  }

  private int distance() {
    String token = next();
    if (!CharMatcher.inRange('0', '9').matchesAllOf(token)) {
      throw unexpected(token);
    }
    return Objects.requireNonNullElse(Ints.tryParse(token), Integer.MAX_VALUE);
  }

  /**
   * Punctuation may make several words of a token. As in InnoDB the first stays even if no index
   * can hold it, so {@code +the} finds nothing.
   */
  private void addWords(Term.Role role, String token, boolean prefix, List<Term> terms) {
    if (words.areNgrams() && token.codePointCount(0, token.length()) >= Words.NGRAM_LENGTH) {
      terms.add(phrase(role, token, IN_SEQUENCE));
      return;
    }
    List<ByteString> keys = new ArrayList<>();
    BitSet indexed = new BitSet();
    words.forEachWhole(
        token.getBytes(UTF_8),
        (key, isIndexed) -> {
          indexed.set(keys.size(), isIndexed);
          keys.add(copy(key));
        });
    for (int i = 0; i < keys.size(); i++) {
      boolean asPrefix = prefix && i == keys.size() - 1;
      if (i == 0 || asPrefix || indexed.get(i)) {
        terms.add(new Term.Word(role, keys.get(i), asPrefix));
      }
    }
  }

  private Term.Phrase phrase(Term.Role role, String token, int distance) {
    List<ByteString> all = new ArrayList<>();
    List<ByteString> indexed = new ArrayList<>();
    byte[] text = token.getBytes(UTF_8);
    words.forEach(
        text,
        0,
        text.length,
        (key, isIndexed) -> {
          if (isIndexed) {
            indexed.add(copy(key));
          }
          if (!indexed.isEmpty()) {
            all.add(copy(key));
          }
        });
    return new Term.Phrase(role, all, indexed, distance);
  }

  static ByteString copy(ByteBuilder key) {
    return ByteString.copyFrom(key.data(), 0, key.length());
  }

  private boolean accept(String symbol) {
    return symbol.equals(tokens.peek()) && tokens.poll() != null;
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw new SqlException(ErrorCode.SEARCH_SYNTAX, "$end");
    }
    return tokens.remove();
  }

  private static SqlException unexpected(String token) {
    return new SqlException(ErrorCode.SEARCH_SYNTAX, "'" + token + "'");
  }
}
