package dev.quarry.benchmarks.search;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded texts of made-up words, whose frequencies follow Zipf's law as those of a language do. */
final class Articles {
  static final int WORDS_PER_ROW = 20;
  private static final int VOCABULARY = 100_000;

  /** The commonest words of a language are stop words, so ranks start past them. */
  private static final int FIRST_RANK = 10;

  private static final String CONSONANTS = "bdfgklmnprstvz";
  private static final String VOWELS = "aeiou";

  private final SplittableRandom random = new SplittableRandom(1);

  /** The word of a rank, in syllables. */
  static String word(int rank) {
    StringBuilder word = new StringBuilder();
    for (int rest = rank;
        rest > 0 || word.length() < 6;
        rest /= CONSONANTS.length() * VOWELS.length()) {
      word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
          .append(VOWELS.charAt(rest / CONSONANTS.length() % VOWELS.length()));
    }
    return word.toString();
  }

  String next() {
    return Stream.generate(
            () ->
                word(
                    (int)
                        (FIRST_RANK
                            * Math.pow((double) VOCABULARY / FIRST_RANK, random.nextDouble()))))
        .limit(WORDS_PER_ROW)
        .collect(Collectors.joining(" "));
  }

  /** Writes ids from 1 and texts, for LOAD DATA. */
  static Path write(Path directory, int rows) throws IOException {
    Articles articles = new Articles();
    Path file = directory.resolve("articles.tsv");
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int id = 1; id <= rows; id++) {
        out.write(id + "\t" + articles.next() + "\n");
      }
    }
    return file;
  }
}
