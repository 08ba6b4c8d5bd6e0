package dev.quarry.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.types.text.ByteBuilder;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ValueTextTest {
  @Test
  void digitsAreThoseOfTheJdk() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 100_000; i++) {
      long value = i <= 20_000 ? i : random.nextLong() >>> random.nextInt(1, Long.SIZE);
      int width = random.nextInt(1, 22);
      ByteBuilder text = new ByteBuilder().append('x');
      ValueText.appendDigits(value, width, text);
      String digits = Long.toString(value);
      assertThat(text.toString())
          .isEqualTo("x" + "0".repeat(Math.max(0, width - digits.length())) + digits);
    }
  }
}
