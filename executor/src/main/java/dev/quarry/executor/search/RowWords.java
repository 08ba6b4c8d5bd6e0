package dev.quarry.executor.search;

import com.google.common.primitives.Ints;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.fulltext.Words;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads the words of single rows again, since an index does not say where in a row they stand. */
final class RowWords {
  private final Table table;
  private final Words words;
  private final Cursor rows;
  private final RowDecoder decoder;
  private final BytesVector[] texts;
  private final ByteBuilder rowKey = new ByteBuilder();

  RowWords(Table table, Index index, Cursor rows) {
    this.table = table;
    this.rows = rows;
    words = new Words(index);
    decoder = new RowDecoder(index.columns());
    texts = new BytesVector[index.parts().size()];
    Arrays.setAll(texts, i -> new BytesVector());
  }

  /** Visits a row's words, and runs {@code between} after each column. */
  void forEach(Hit row, Words.Visitor visitor, Runnable between) {
    KeyCodec.startKey(table.clusteredKey(), rowKey).append(row.locator);
    if (!rows.get(rowKey.data(), rowKey.length())) {
      return;
    }
    for (BytesVector text : texts) {
      text.clear();
    }
    decoder.decode(rows.value(), texts);
    for (BytesVector text : texts) {
      if (!text.isNull(0)) {
        words.forEach(text.data(), text.start(0), text.end(0), visitor);
      }
      between.run();
    }
  }

  /**
   * Tells the rows that have a phrase. Words in sequence must be in one column; words within a
   * distance need not.
   */
  Predicate<Hit> having(Term.Phrase phrase) {
    boolean inSequence = phrase.distance() < 0;
    Map<ByteBuffer, Integer> numbers = new HashMap<>();
    int[] wanted =
        (inSequence ? phrase.words() : phrase.indexed())
            .stream()
                .mapToInt(
                    key ->
                        numbers.computeIfAbsent(
                            ByteBuffer.wrap(key.toByteArray()), unused -> numbers.size()))
                .toArray();
    return row -> {
      IntStream.Builder found = IntStream.builder();
      forEach(
          row,
          (key, indexed) ->
              found.add(numbers.getOrDefault(ByteBuffer.wrap(key.data(), 0, key.length()), -1)),
          () -> {
            if (inSequence) {
              found.add(-1);
            }
          });
      int[] text = found.build().toArray();
      return inSequence
          ? Ints.indexOf(text, wanted) >= 0
          : areNear(text, numbers.size(), phrase.distance());
    };
  }

  /** Whether all numbers below {@code count} occur within so many places. */
  private static boolean areNear(int[] text, int count, int distance) {
    int[] inWindow = new int[count];
    int present = 0;
    for (int at = 0; at < text.length && present < count; at++) {
      present += text[at] >= 0 && inWindow[text[at]]++ == 0 ? 1 : 0;
      int gone = at >= distance ? text[at - distance] : -1;
      present -= gone >= 0 && --inWindow[gone] == 0 ? 1 : 0;
    }
    return present == count;
  }
}
