package dev.quarry.expression.function.number;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;

/** RAND with a seed, which gives the same numbers as MySQL's. */
public final class SeededRandom {
  private static final long MODULUS = 0x3FFF_FFFF;

  private long execution = -1;
  private long first;
  private long second;

  private SeededRandom() {}

  /**
   * The second argument says whether the seed is fixed. One that is not starts anew at each row.
   */
  @Scalar(name = "rand", returns = Returns.GIVEN, isVolatile = true, rowByRow = true)
  public static double next(Call call, long seed, long fixed) {
    SeededRandom random = call.state(SeededRandom.class, SeededRandom::new);
    if (fixed == 0 || random.execution != call.context().execution()) {
      random.execution = call.context().execution();
      random.first = ((seed * 0x1_0001 + 55_555_555) & 0xFFFF_FFFFL) % MODULUS;
      random.second = ((seed * 0x1000_0001) & 0xFFFF_FFFFL) % MODULUS;
    }
    random.first = (random.first * 3 + random.second) % MODULUS;
    random.second = (random.first + random.second + 33) % MODULUS;
    return (double) random.first / MODULUS;
  }
}
