package dev.quarry.expression.function;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Functions whose answers follow from how the server is set up, and BENCHMARK. */
public final class ServerFunctions {
  private ServerFunctions() {}

  /** NULL for a file that is missing or forbidden, so that neither shows which it is. */
  @Scalar(
      name = "load_file",
      args = TEXT,
      returns = Returns.MANY_BYTES,
      mayBeNull = true,
      mayFail = true,
      isVolatile = true)
  public static @Nullable Slice loadFile(Call call, Slice path) {
    return call.context()
        .readFile(path.toString(), Strings.MAX_RESULT_BYTES + 1)
        .filter(bytes -> !Strings.isTooLong(call, bytes.length))
        .map(Slice::of)
        .orElse(null);
  }

  /** MySQL's answer when it has no password policy installed. */
  @Scalar(name = "validate_password_strength", args = TEXT, returns = Returns.INT)
  public static long passwordStrength(Slice password) {
    return 0;
  }

  /** The interpreter sees to it that the second argument is computed as often as the first says. */
  @Scalar(
      name = "benchmark",
      args = COUNT,
      returns = Returns.GIVEN,
      mayFail = true,
      mayBeNull = true,
      isVolatile = true,
      rowByRow = true)
  public static long benchmark(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return call.nullLong();
    }
    long count = ((LongVector) arguments[0]).get(row);
    if (count < 0) {
      Strings.warnOfArgument(call, "count", Slice.of(Long.toString(count)));
      return call.nullLong();
    }
    return 0;
  }
}
