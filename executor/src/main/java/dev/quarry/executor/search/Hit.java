package dev.quarry.executor.search;

import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A row that a query, or a part of one, has found. Two are equal if they are of the same row. */
final class Hit {
  /** What the heap takes for one in a map, with one word, beside its locator's bytes. */
  static final int BYTES = 160;

  /** The same for each further word. */
  static final int WORD_BYTES = 24;

  static final Comparator<Hit> MOST_RELEVANT_FIRST =
      (left, right) ->
          left.rank != right.rank
              ? Float.compare(right.rank, left.rank)
              : Arrays.compareUnsigned(left.locator, right.locator);

  final byte[] locator;

  /** What operators have added, from -1 to 1, until {@link #finish} makes it the relevance. */
  float rank;

  private @Nullable Occurrence words;

  /** A word of the query. */
  static final class Word {
    final int position;

    /**
     * As in InnoDB, a row counts each time that the query reads the word, and for each word that a
     * prefix matches.
     */
    long rows;

    /** The inverse document frequency. */
    double rarity;

    Word(int position) {
      this.position = position;
    }
  }

  /** A word that the row has, in a list. */
  private static final class Occurrence {
    final Word word;
    final int count;
    @Nullable Occurrence next;

    Occurrence(Word word, int count, @Nullable Occurrence next) {
      this.word = word;
      this.count = count;
      this.next = next;
    }
  }

  Hit(byte[] locator) {
    this.locator = locator;
  }

  /**
   * Of two counts for one word, the first stays. The list runs from the query's last word to its
   * first.
   */
  void add(Word word, int count) {
    Occurrence before = null;
    Occurrence at = words;
    for (; at != null && at.word.position > word.position; at = at.next) {
      before = at;
    }
    if (at != null && at.word == word) {
      return;
    }
    if (before == null) {
      words = new Occurrence(word, count, at);
    } else {
      before.next = new Occurrence(word, count, at);
    }
  }

  /** Takes over the words by which another part of the query has found the row. */
  void merge(Hit other) {
    for (Occurrence each = other.words; each != null; each = each.next) {
      add(each.word, each.count);
    }
  }

  void adjust(float change) {
    rank = Math.max(-1, Math.min(1, rank + change));
  }

  /** The sum is in single precision and in the query's order, which gives InnoDB's very digits. */
  void finish() {
    Occurrence reversed = null;
    while (words != null) {
      Occurrence first = words;
      words = first.next;
      first.next = reversed;
      reversed = first;
    }
    for (Occurrence each = reversed; each != null; each = each.next) {
      rank += (float) (each.count * each.word.rarity * each.word.rarity);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hit hit && Arrays.equals(locator, hit.locator);
  }

  /** Locators differ in few bytes, which the JDK's hash of an array spreads badly. */
  @Override
  public int hashCode() {
    int hash = 0;
    for (byte unit : locator) {
      hash = hash * 257 + (unit & 0xFF);
    }
    return hash;
  }
}
