package dev.quarry.expression.function.logic;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.util.function.IntBinaryOperator;

/** The bit operators on binary strings, whose results are as long as their operands. */
public final class ByteOperations {
  private ByteOperations() {}

  @Scalar(name = "&", returns = Returns.GIVEN, mayFail = true)
  public static Slice and(Call call, Slice left, Slice right) {
    return combine(call.buffer().append(left), right, (a, b) -> a & b);
  }

  @Scalar(name = "|", returns = Returns.GIVEN, mayFail = true)
  public static Slice or(Call call, Slice left, Slice right) {
    return combine(call.buffer().append(left), right, (a, b) -> a | b);
  }

  @Scalar(name = "^", returns = Returns.GIVEN, mayFail = true)
  public static Slice xor(Call call, Slice left, Slice right) {
    return combine(call.buffer().append(left), right, (a, b) -> a ^ b);
  }

  @Scalar(name = "~", returns = Returns.GIVEN)
  public static Slice not(Call call, Slice bytes) {
    return combine(call.buffer().append(bytes), bytes, (a, b) -> ~a);
  }

  private static Slice combine(ByteBuilder left, Slice right, IntBinaryOperator operator) {
    combine(left.data(), 0, left.length(), right, operator);
    return left.slice();
  }

  /** Replaces some bytes by their combination with as many others. */
  public static void combine(
      byte[] left, int start, int end, Slice right, IntBinaryOperator operator) {
    if (end - start != right.length()) {
      throw new SqlException(ErrorCode.BITWISE_OPERANDS_SIZE);
    }
    for (int i = 0; i < right.length(); i++) {
      left[start + i] =
          (byte) operator.applyAsInt(left[start + i], right.data()[right.start() + i]);
    }
  }

  @Scalar(name = "<<", returns = Returns.GIVEN)
  public static Slice shiftLeft(Call call, Slice bytes, long places) {
    return bitsFrom(call, bytes, limited(places));
  }

  @Scalar(name = ">>", returns = Returns.GIVEN)
  public static Slice shiftRight(Call call, Slice bytes, long places) {
    return bitsFrom(call, bytes, -limited(places));
  }

  private static long limited(long places) {
    return places < 0 ? Long.MAX_VALUE / 2 : Math.min(places, Long.MAX_VALUE / 2);
  }

  private static Slice bitsFrom(Call call, Slice bytes, long firstBit) {
    ByteBuilder out = call.buffer();
    for (int i = 0; i < bytes.length(); i++) {
      long at = (firstBit >> 3) + i;
      out.append(
          (byteAt(bytes, at) << Byte.SIZE | byteAt(bytes, at + 1))
              >> (Byte.SIZE - (int) (firstBit & 7)));
    }
    return out.slice();
  }

  private static int byteAt(Slice bytes, long index) {
    return index < 0 || index >= bytes.length()
        ? 0
        : bytes.data()[bytes.start() + (int) index] & 0xFF;
  }

  @Scalar(name = "bit_count", returns = Returns.GIVEN)
  public static long bitCount(Slice bytes) {
    long count = 0;
    for (int i = 0; i < bytes.length(); i++) {
      count += Integer.bitCount(byteAt(bytes, i));
    }
    return count;
  }
}
