package dev.quarry.expression.function;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Call;
import dev.quarry.expression.NamedLocks;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.time.Duration;
import java.util.Locale;

/** GET_LOCK and its family. They take vectors because a name of NULL is an error. */
public final class LockFunctions {
  private static final int MAX_NAME_LENGTH = 64;

  private LockFunctions() {}

  /** A negative time is no limit. */
  @Scalar(
      name = "get_lock",
      args = {STRING, COUNT},
      returns = Returns.BOOLEAN,
      mayFail = true,
      isVolatile = true)
  public static boolean getLock(Call call, Vector[] arguments, int row) {
    String name = name("get_lock", 2, arguments, row);
    long seconds = arguments[1].isNull(row) ? 0 : ((LongVector) arguments[1]).get(row);
    return locks(call).acquire(name, Duration.ofSeconds(seconds < 0 ? Long.MAX_VALUE : seconds));
  }

  @Scalar(
      name = "release_lock",
      args = STRING,
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true,
      isVolatile = true)
  public static long releaseLock(Call call, Vector[] arguments, int row) {
    String name = name("release_lock", 1, arguments, row);
    NamedLocks locks = locks(call);
    return locks.release(name) ? 1 : locks.holder(name).isPresent() ? 0 : call.nullLong();
  }

  @Scalar(name = "release_all_locks", returns = Returns.UNSIGNED, isVolatile = true)
  public static long releaseAllLocks(Call call) {
    return locks(call).releaseAll();
  }

  @Scalar(
      name = "is_free_lock",
      args = STRING,
      returns = Returns.BOOLEAN,
      mayFail = true,
      isVolatile = true)
  public static boolean isFreeLock(Call call, Vector[] arguments, int row) {
    return locks(call).holder(name("is_free_lock", 1, arguments, row)).isEmpty();
  }

  @Scalar(
      name = "is_used_lock",
      args = STRING,
      returns = Returns.UNSIGNED,
      mayFail = true,
      mayBeNull = true,
      isVolatile = true)
  public static long isUsedLock(Call call, Vector[] arguments, int row) {
    return locks(call).holder(name("is_used_lock", 1, arguments, row)).orElseGet(call::nullLong);
  }

  private static NamedLocks locks(Call call) {
    call.context().requireBlocking();
    return call.context().namedLocks();
  }

  private static String name(String function, int argumentCount, Vector[] arguments, int row) {
    if (arguments.length != argumentCount) {
      throw new SqlException(ErrorCode.WRONG_PARAMETER_COUNT, function);
    }
    if (!(arguments[0].boxed(row) instanceof byte[] text) || text.length == 0) {
      throw new SqlException(ErrorCode.WRONG_LOCK_NAME, arguments[0].isNull(row) ? "NULL" : "");
    }
    String name = new String(text, UTF_8);
    if (name.codePointCount(0, name.length()) > MAX_NAME_LENGTH) {
      throw new SqlException(ErrorCode.LOCK_NAME_TOO_LONG, name, MAX_NAME_LENGTH);
    }
    return name.toLowerCase(Locale.ROOT);
  }
}
