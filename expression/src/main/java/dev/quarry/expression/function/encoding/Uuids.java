package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.CONDITION;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Makes and converts UUIDs. */
public final class Uuids {
  private static final int LENGTH = 16;
  private static final Pattern TEXT_FORM =
      Pattern.compile(
          "\\p{XDigit}{32}|(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})|\\{\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}}");

  /** From the calendar reform of 1582 to 1970, in the 100 nanoseconds of version 1. */
  private static final long TICKS_BEFORE_EPOCH = 0x01B2_1DD2_1381_4000L;

  /** The variant, a random clock sequence, and a random node with the bit that marks it as one. */
  private static final long LOW_HALF = new SecureRandom().nextLong() >>> 2 | 1L << 63 | 1L << 40;

  private static final AtomicLong LAST_TICK = new AtomicLong();

  @SuppressWarnings(
      "TimeInStaticInitializer") // it only has to lie above what an earlier process gave out
  private static final AtomicLong NEXT_SHORT =
      new AtomicLong(1L << 56 | Instant.now().getEpochSecond() << 24);

  private Uuids() {}

  @Scalar(name = "uuid", returns = Returns.WORD, isVolatile = true)
  public static String uuid() {
    long now = System.currentTimeMillis() * 10_000 + TICKS_BEFORE_EPOCH;
    long tick = LAST_TICK.accumulateAndGet(now, (last, clock) -> Math.max(last + 1, clock));
    return new UUID(tick << 32 | (tick >>> 16 & 0xFFFF_0000L) | 0x1000 | tick >>> 48, LOW_HALF)
        .toString();
  }

  @Scalar(name = "uuid_short", returns = Returns.UNSIGNED, isVolatile = true)
  public static long uuidShort() {
    return NEXT_SHORT.getAndIncrement();
  }

  @Scalar(name = "is_uuid", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isUuid(String text) {
    return TEXT_FORM.matcher(text).matches();
  }

  /** Swapping puts the slowest part of the time first, so that new values sort last. */
  @Scalar(
      name = "uuid_to_bin",
      args = {TEXT, CONDITION},
      returns = Returns.FEW_BYTES,
      mayFail = true)
  public static Slice toBinary(Call call, String text, long swap) {
    if (!isUuid(text)) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_FUNCTION,
          "string",
          Strings.excerpt(Slice.of(text)),
          "uuid_to_bin");
    }
    byte[] bytes = HexFormat.of().parseHex(text.replace("-", "").replace("{", "").replace("}", ""));
    return swap == 0
        ? Slice.of(bytes)
        : call.buffer()
            .append(bytes, 6, 8)
            .append(bytes, 4, 6)
            .append(bytes, 0, 4)
            .append(bytes, 8, LENGTH)
            .slice();
  }

  @Scalar(
      name = "bin_to_uuid",
      args = {BYTES, CONDITION},
      returns = Returns.WORD,
      mayFail = true)
  public static String toText(Slice bytes, long swap) {
    if (bytes.length() != LENGTH) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_FUNCTION, "string", Strings.excerpt(bytes), "bin_to_uuid");
    }
    ByteBuffer halves = ByteBuffer.wrap(bytes.data(), bytes.start(), LENGTH);
    long high = halves.getLong();
    return new UUID(
            swap == 0 ? high : high << 32 | (high >>> 16 & 0xFFFF_0000L) | high >>> 48,
            halves.getLong())
        .toString();
  }
}
