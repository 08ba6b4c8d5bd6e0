package dev.quarry.expression.function.text;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.STRING;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.logic.Comparisons;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collator;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Functions that choose from, search or make a list of values. */
public final class ListFunctions {
  private ListFunctions() {}

  @Scalar(
      name = "elt",
      args = {COUNT, STRING},
      returns = Returns.CHOICE,
      mayBeNull = true)
  public static @Nullable Slice element(Call call, Vector[] arguments, int row) {
    long chosen = arguments[0].isNull(row) ? 0 : ((LongVector) arguments[0]).get(row);
    if (chosen < 1 || chosen >= arguments.length || arguments[(int) chosen].isNull(row)) {
      return null;
    }
    ByteBuilder out = call.buffer();
    ValueText.append(arguments[(int) chosen], row, call.resultType(), out);
    return out.slice();
  }

  /** Its arguments already have one type. */
  @Scalar(name = "field", returns = Returns.GIVEN)
  public static long field(Call call, Vector[] arguments, int row) {
    for (int i = 1; i < arguments.length && !arguments[0].isNull(row); i++) {
      if (!arguments[i].isNull(row)
          && Comparisons.ordering(call).equalValues(arguments[0], row, arguments[i], row)) {
        return i;
      }
    }
    return 0;
  }

  /** How many bounds, of the first argument's type, come before the first that is greater. */
  @Scalar(name = "interval", returns = Returns.GIVEN)
  public static long interval(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return -1;
    }
    int next = 1;
    while (next < arguments.length
        && Comparisons.ordering(call).compare(arguments[next], row, arguments[0], row) <= 0) {
      next++;
    }
    return next - 1L;
  }

  @Scalar(
      name = "find_in_set",
      args = {STRING, STRING},
      returns = Returns.INT)
  public static long findInSet(Call call, Slice wanted, Slice list) {
    Collator collator = call.argumentType(0).collation().collator();
    byte[] data = list.data();
    int spaces = wanted.end() - Ascii.trimmedEnd(wanted.data(), wanted.start(), wanted.end());
    int start = list.start();
    long position = 1;
    for (int at = start; at <= list.end() && list.length() > 0; at++) {
      if (at == list.end() || data[at] == ',') {
        // Trailing spaces count here, whatever the collation.
        if (at - Ascii.trimmedEnd(data, start, at) == spaces
            && collator.equal(data, start, at, wanted.data(), wanted.start(), wanted.end())) {
          return position;
        }
        start = at + 1;
        position++;
      }
    }
    return 0;
  }

  /** Turns a place among the members that a SET value holds into one among all of its type's. */
  @Scalar(name = "declared place", returns = Returns.GIVEN)
  public static long declaredPlace(long place, long members) {
    long rest = members;
    for (long skipped = 1; skipped < place; skipped++) {
      rest -= Long.lowestOneBit(rest);
    }
    return place == 0 ? 0 : Long.numberOfTrailingZeros(rest) + 1L;
  }

  @Scalar(
      name = "make_set",
      args = {INTEGER, STRING},
      returns = Returns.FLAGS,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice makeSet(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return null;
    }
    ByteBuilder out = call.buffer();
    boolean first = true;
    long bits = ((LongVector) arguments[0]).get(row);
    for (int i = 1; i < arguments.length && bits != 0; i++, bits >>>= 1) {
      if ((bits & 1) != 0 && !arguments[i].isNull(row)) {
        ValueText.append(arguments[i], row, call.resultType(), first ? out : out.append(','));
        first = false;
        if (Strings.isTooLong(call, out.length())) {
          return null;
        }
      }
    }
    return out.slice();
  }

  @Scalar(
      name = "export_set",
      args = {INTEGER, STRING, STRING, STRING, COUNT},
      returns = Returns.FLAGS,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice exportSet(
      Call call, long bits, Slice on, Slice off, Slice separator, long count) {
    long shown = count < 0 ? Long.SIZE : Math.min(Long.SIZE, count);
    if (Strings.isTooLong(
        call, (double) shown * (Math.max(on.length(), off.length()) + separator.length()))) {
      return null;
    }
    ByteBuilder out = call.buffer();
    for (int i = 0; i < shown; i++) {
      (i == 0 ? out : out.append(separator)).append(((bits >> i) & 1) != 0 ? on : off);
    }
    return out.slice();
  }
}
