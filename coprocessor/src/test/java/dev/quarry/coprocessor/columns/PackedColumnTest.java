package dev.quarry.coprocessor.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.operators.join.KeySet;
import dev.quarry.types.vector.LongVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random columns of each width, saved and read back, against a plain test of each value. */
class PackedColumnTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(longs = {1, 100, 256, 257, 5000, 32_768, 32_769, 65_536, 65_537, 1L << 31})
  void siftsAsEachValueWouldBeTested(long span) {
    for (int round = 0; round < 400; round++) {
      long lowest = random.nextLong(-2 * span, 2 * span) + (round % 3 - 1) * (1L << 62);
      LongVector values = values(lowest, span);
      PackedColumn column = (PackedColumn) EncodedColumn.read(PackedColumn.of(values).toBytes());
      int some = random.nextInt(values.size());
      long min = (values.isNull(some) ? lowest : values.get(some)) - random.nextInt(70);
      if (random.nextBoolean()) {
        long max = min + random.nextLong(span + 70);
        check(values, column, new KeySet(min, max, null), value -> min <= value && value <= max);
      } else {
        int length = 1 << random.nextInt(12);
        BitSet keys = new BitSet();
        random.ints(1 + random.nextInt(8 * length), 0, 64 * length).forEach(keys::set);
        long max = min + keys.length() - 1;
        check(
            values,
            column,
            new KeySet(min, max, Arrays.copyOf(keys.toLongArray(), length)),
            value -> min <= value && value <= max && keys.get((int) (value - min)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 256, 65_536, 1L << 31, 1L << 32, Long.MAX_VALUE})
  void givesItsValuesBack(long span) {
    for (int round = 0; round < 20; round++) {
      LongVector values = values(round % 2 == 0 ? Long.MIN_VALUE : -1, span);
      LongVector decoded = new LongVector();
      EncodedColumn.read(PackedColumn.of(values).toBytes()).decode(0, values.size(), decoded);
      assertThat(IntStream.range(0, decoded.size()).mapToObj(decoded::boxed).toList())
          .isEqualTo(IntStream.range(0, values.size()).mapToObj(values::boxed).toList());
    }
  }

  private LongVector values(long lowest, long span) {
    long[] numbers = random.longs(1 + random.nextInt(700), lowest, lowest + span).toArray();
    if (random.nextBoolean()) {
      Arrays.sort(numbers);
    }
    LongVector values = new LongVector();
    Arrays.stream(numbers).forEach(values::append);
    if (random.nextInt(4) == 0) {
      for (int row : random.ints(numbers.length / 3, 0, numbers.length).toArray()) {
        values.setNull(row);
        values.values()[row] = random.nextLong();
      }
    }
    return values;
  }

  private void check(LongVector values, PackedColumn column, KeySet set, LongPredicate wanted) {
    int first = random.nextInt(values.size()) / Marks.BLOCK * Marks.BLOCK;
    int end = random.nextInt(first, values.size()) + 1;
    Marks marks = new Marks();
    marks.markAll(first, end - first);
    column.sift(set, marks);
    int[] rows = new int[marks.count() + 4];
    marks.listRows(0, marks.rows(), rows);
    assertThat(Arrays.copyOf(rows, marks.count()))
        .isEqualTo(
            IntStream.range(first, end)
                .filter(row -> !values.isNull(row) && wanted.test(values.get(row)))
                .toArray());
  }
}
