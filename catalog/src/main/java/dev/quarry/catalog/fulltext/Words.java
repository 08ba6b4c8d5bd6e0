package dev.quarry.catalog.fulltext;

import com.google.common.primitives.Booleans;
import dev.quarry.catalog.schema.Index;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Utf8;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Cuts text into the words of one full-text index, as InnoDB does with its default settings, and
 * gives each word its key. All of this is part of the storage format. Used by one thread at a time.
 */
public final class Words {
  /** {@code innodb_ft_min_token_size}, in characters. */
  public static final int MIN_LENGTH = 3;

  /** {@code innodb_ft_max_token_size}. */
  public static final int MAX_LENGTH = 84;

  /** {@code ngram_token_size}. */
  public static final int NGRAM_LENGTH = 2;

  private static final List<String> STOP_WORDS =
      List.of(
"""
a about an are as at be by com de en for from how i in is it la of on or that the this to was
what when where who will with und www
"""
              .split("\\s+"));
  private static final int LONGEST_STOP_WORD = 5;
  private static final int ESCAPE = 1;
  private static final boolean[] IN_ASCII_WORDS =
      Booleans.toArray(
          IntStream.range(0, 0x80)
              .mapToObj(each -> each == '_' || Character.isLetterOrDigit(each))
              .toList());
  private static final Map<Collation, Alphabet> ALPHABETS = new ConcurrentHashMap<>();

  private final boolean ngrams;
  private final Collation collation;
  private final Alphabet alphabet;
  private final ByteBuilder key = new ByteBuilder();

  /** Takes one word after another. */
  public interface Visitor {
    /**
     * Takes a word.
     *
     * @param key equal for words that the collation takes for equal, and a prefix of the keys of
     *     words that start with this one. It has no zero byte, and is valid during the call
     * @param indexed false for a stop word, and for one that is too short or too long
     */
    void visit(ByteBuilder key, boolean indexed);
  }

  /** The keys of a collation's ASCII characters and of the stop words. */
  private static final class Alphabet {
    final byte[][] ascii = new byte[0x80][];
    final Set<ByteBuffer> stopWords = new HashSet<>();

    Alphabet(Collation collation) {
      Arrays.setAll(ascii, character -> keyOf(character, collation));
      for (String word : STOP_WORDS) {
        // A stop word is one in every mix of cases, even under a binary collation.
        for (int capitals = 0; capitals < 1 << word.length(); capitals++) {
          ByteBuilder key = new ByteBuilder();
          for (int i = 0; i < word.length(); i++) {
            char letter = word.charAt(i);
            key.append(ascii[(capitals >> i & 1) == 0 ? letter : Character.toUpperCase(letter)]);
          }
          stopWords.add(ByteBuffer.wrap(key.toBytes()));
        }
      }
    }
  }

  public Words(Index index) {
    ngrams = index.kind() == Index.Kind.NGRAM;
    collation = index.parts().get(0).column().type().collation();
    alphabet = ALPHABETS.computeIfAbsent(collation, Alphabet::new);
  }

  /** Only a binary collation tells the cases apart. */
  private static byte[] keyOf(int character, Collation collation) {
    ByteBuilder text = new ByteBuilder();
    Utf8.append(
        collation.isBin() || collation.isCaseInsensitive()
            ? character
            : Character.toLowerCase(character),
        text);
    ByteBuilder weights = new ByteBuilder();
    collation.collator().appendWeights(text.data(), 0, text.length(), weights);
    text.clear();
    for (byte weight : weights.toBytes()) {
      if (weight == 0 || weight == ESCAPE) {
        text.append(ESCAPE).append(weight + 1);
      } else {
        text.append(weight);
      }
    }
    return text.toBytes();
  }

  public boolean areNgrams() {
    return ngrams;
  }

  /** Visits the words, or the n-grams, of some UTF-8 text in order. */
  public void forEach(byte[] text, int start, int end, Visitor visitor) {
    cut(text, start, end, ngrams, visitor);
  }

  /** Visits the words whole, even if the index holds n-grams. */
  public void forEachWhole(byte[] text, Visitor visitor) {
    cut(text, 0, text.length, false, visitor);
  }

  private void cut(byte[] text, int start, int end, boolean intoNgrams, Visitor visitor) {
    int length = 0;
    key.clear();
    for (int at = start; at < end || length > 0; ) {
      int character = at < end ? Utf8.codePointAt(text, at, end) : ' ';
      at = at < end ? Utf8.next(text, at, end) : at;
      if (isInWord(character)) {
        int last = key.length();
        key.append(
            character < alphabet.ascii.length
                ? alphabet.ascii[character]
                : keyOf(character, collation));
        if (++length >= NGRAM_LENGTH && intoNgrams) {
          visitNgram(last, visitor);
        }
      } else if (length > 0) {
        if (!intoNgrams) {
          visitor.visit(
              key,
              length >= MIN_LENGTH
                  && length <= MAX_LENGTH
                  && (length > LONGEST_STOP_WORD || !isStopWord(0, key.length())));
        }
        length = 0;
        key.clear();
      }
    }
  }

  /**
   * An n-gram is left out if it so much as contains a stop word. Its last character stays, to start
   * the next.
   */
  private void visitNgram(int last, Visitor visitor) {
    int end = key.length();
    visitor.visit(key, !isStopWord(0, end) && !isStopWord(0, last) && !isStopWord(last, end));
    System.arraycopy(key.data(), last, key.data(), 0, end - last);
    key.setLength(end - last);
  }

  private boolean isStopWord(int from, int to) {
    return alphabet.stopWords.contains(ByteBuffer.wrap(key.data(), from, to - from));
  }

  private boolean isInWord(int character) {
    if (character < alphabet.ascii.length) {
      return IN_ASCII_WORDS[character];
    }
    return ngrams
        || (Character.isBmpCodePoint(character)
            && switch (Character.getType(character)) {
              case Character.NON_SPACING_MARK,
                  Character.COMBINING_SPACING_MARK,
                  Character.ENCLOSING_MARK,
                  Character.LETTER_NUMBER,
                  Character.OTHER_NUMBER ->
                  true;
              default -> Character.isLetterOrDigit(character);
            });
  }
}
