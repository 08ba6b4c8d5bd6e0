package dev.quarry.executor.search;

import com.google.protobuf.ByteString;
import java.util.List;

/** One part of a full-text query, with the operator that is written before it. */
sealed interface Term {
  Role role();

  /** The operators of boolean mode. */
  enum Role {
    OPTIONAL,
    REQUIRED,
    EXCLUDED,
    RAISED,
    LOWERED,
    /** Lowers the rank of rows that earlier terms have found, and finds none itself. */
    NOISE
  }

  /** A word, or all that start with it. */
  record Word(Role role, ByteString key, boolean prefix) implements Term {}

  /**
   * Words in quotes.
   *
   * @param words from the first one that an index can hold
   * @param indexed those of them that an index can hold
   * @param distance the words may be in any order within so many; or if negative, they follow one
   *     another
   */
  record Phrase(Role role, List<ByteString> words, List<ByteString> indexed, int distance)
      implements Term {}

  /** Terms in parentheses. */
  record Group(Role role, List<Term> terms) implements Term {}
}
