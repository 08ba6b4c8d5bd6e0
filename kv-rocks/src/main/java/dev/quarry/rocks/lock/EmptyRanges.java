package dev.quarry.rocks.lock;

import com.google.common.collect.Comparators;
import java.util.ArrayList;
import java.util.List;

/**
 * Remembers where recent locking scans found nothing. RocksDB steps over every deleted key until a
 * compaction drops it, so without this each job taken from the head of a queue would pay for all
 * the jobs before it.
 *
 * <p>It lives with the locks because no key is written without an exclusive one. Guarded by its
 * stripe.
 */
final class EmptyRanges {
  private static final int MAX_KNOWN = 16;

  /**
   * The last used first. A new one enters at the end, so that one-off scans displace only each
   * other.
   */
  private final List<EmptyRange> known = new ArrayList<>();

  private final List<EmptyRange> guessed = new ArrayList<>();

  EmptyRange guess(Key low, Key high) {
    EmptyRange guess = new EmptyRange(low, low, high);
    for (int i = 0; i < known.size(); i++) {
      EmptyRange range = known.get(i);
      if (range.contains(low)) {
        known.add(0, known.remove(i));
        guess = new EmptyRange(range.low, range.high, high);
        break;
      }
    }
    guessed.add(guess);
    return guess;
  }

  void confirm(EmptyRange guess) {
    guessed.remove(guess);
    if (!guess.contains(guess.unknownFrom())) {
      return;
    }
    for (EmptyRange range : known) {
      if (range.low.equals(guess.low)) {
        range.high = Comparators.max(range.high, guess.high);
        return;
      }
    }
    if (known.size() == MAX_KNOWN) {
      known.remove(MAX_KNOWN - 1);
    }
    known.add(guess);
  }

  void mayBeWritten(Key key) {
    for (int i = 0; i < known.size(); i++) {
      known.get(i).endAt(key);
    }
    for (int i = 0; i < guessed.size(); i++) {
      guessed.get(i).endAt(key);
    }
  }

  void forgetAll() {
    known.clear();
    guessed.forEach(guess -> guess.endAt(guess.low));
  }
}
