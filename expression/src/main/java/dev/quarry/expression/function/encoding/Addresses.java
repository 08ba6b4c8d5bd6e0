package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.TEXT;

import com.google.common.base.Splitter;
import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * IPv4 and IPv6 addresses. The JDK's parser is of no use here: it looks names up, and takes other
 * forms.
 */
public final class Addresses {
  private static final int V4_BYTES = 4;
  private static final int V6_BYTES = 16;
  private static final int GROUPS = 8;
  private static final int MAX_TEXT = 45;
  private static final Pattern V4 = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}");
  private static final Pattern GROUP = Pattern.compile("\\p{XDigit}{1,4}");

  private Addresses() {}

  /** In a short form such as 127.1 the last number is the last byte. */
  @Scalar(
      name = "inet_aton",
      args = TEXT,
      returns = Returns.UNSIGNED,
      mayFail = true,
      mayBeNull = true)
  public static long toNumber(Call call, Slice text) {
    long address = 0;
    int part = 0;
    int dots = 0;
    boolean valid = text.length() > 0 && text.data()[text.end() - 1] != '.';
    for (int at = text.start(); valid && at < text.end(); at++) {
      byte unit = text.data()[at];
      if (unit == '.') {
        address |= (long) part << (Byte.SIZE * (V4_BYTES - ++dots));
        part = 0;
      } else {
        part = part * 10 + unit - '0';
      }
      valid = (unit == '.' || Ascii.isDigit(unit)) && part <= 0xFF && dots < V4_BYTES;
    }
    if (!valid) {
      Strings.warnOfArgument(call, "string", text);
      return call.nullLong();
    }
    return address | part;
  }

  @Scalar(
      name = "inet_ntoa",
      args = INTEGER,
      returns = Returns.WORD,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice ofNumber(Call call, long address) {
    if (address >>> Integer.SIZE != 0) {
      Strings.warnOfArgument(call, "integer", Slice.of(Long.toString(address)));
      return null;
    }
    return appendV4((int) address, call.buffer());
  }

  private static Slice appendV4(int address, ByteBuilder out) {
    for (int shift = 24; shift >= 0; shift -= Byte.SIZE) {
      ValueText.appendDigits((address >> shift) & 0xFF, 1, shift < 24 ? out.append('.') : out);
    }
    return out.slice();
  }

  @Scalar(
      name = "inet6_aton",
      args = TEXT,
      returns = Returns.FEW_BYTES,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice toBytes(Call call, String text) {
    ByteBuilder out = call.buffer();
    if (readV4(text, out) || readV6(text, out.clear())) {
      return out.slice();
    }
    Strings.warnOfArgument(call, "string", Slice.of(text));
    return null;
  }

  @Scalar(name = "is_ipv4", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isV4(Call call, String text) {
    return readV4(text, call.buffer());
  }

  @Scalar(name = "is_ipv6", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isV6(Call call, String text) {
    return readV6(text, call.buffer());
  }

  private static boolean readV4(String text, ByteBuilder out) {
    if (!V4.matcher(text).matches()) {
      return false;
    }
    for (String part : Splitter.on('.').split(text)) {
      int value = Integer.parseInt(part);
      if (value > 0xFF) {
        return false;
      }
      out.append(value);
    }
    return true;
  }

  private static boolean readV6(String text, ByteBuilder out) {
    if (text.length() > MAX_TEXT) {
      return false;
    }
    int gap = text.indexOf("::");
    if (gap < 0) {
      return readGroups(text, true, out) && out.length() == V6_BYTES;
    }
    ByteBuilder tail = new ByteBuilder();
    if (!readGroups(text.substring(0, gap), false, out)
        || !readGroups(text.substring(gap + 2), true, tail)
        || out.length() + tail.length() >= V6_BYTES) {
      return false;
    }
    out.append(new byte[V6_BYTES - out.length() - tail.length()]).append(tail.slice());
    return true;
  }

  private static boolean readGroups(String text, boolean mayEndInV4, ByteBuilder out) {
    List<String> groups = text.isEmpty() ? List.of() : Splitter.on(':').splitToList(text);
    for (int i = 0; i < groups.size(); i++) {
      if (!GROUP.matcher(groups.get(i)).matches()) {
        return mayEndInV4 && i == groups.size() - 1 && readV4(groups.get(i), out);
      }
      int value = Integer.parseInt(groups.get(i), 16);
      out.append(value >> Byte.SIZE).append(value);
    }
    return true;
  }

  /** The first longest run of zero groups is left out. */
  @Scalar(
      name = "inet6_ntoa",
      args = TEXT,
      returns = Returns.WORD,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice ofBytes(Call call, Slice address) {
    if (!Strings.isBinary(call.argumentType(0))
        || (address.length() != V4_BYTES && address.length() != V6_BYTES)) {
      Strings.warnOfArgument(call, "string", address);
      return null;
    }
    ByteBuilder out = call.buffer();
    int last = ByteBuffer.wrap(address.data()).getInt(address.end() - V4_BYTES);
    if (address.length() == V4_BYTES) {
      return appendV4(last, out);
    }
    if (isMapped(call, address) || (hasPrefix(call, address, 0) && group(address, 6) != 0)) {
      return appendV4(last, out.append(Slice.of(isMapped(call, address) ? "::ffff:" : "::")));
    }
    int gapEnd = 0;
    int gapLength = 0;
    for (int i = 0, run = 0; i < GROUPS; i++) {
      run = group(address, i) == 0 ? run + 1 : 0;
      if (run > gapLength) {
        gapLength = run;
        gapEnd = i + 1;
      }
    }
    String text =
        gapLength == 0
            ? groups(address, 0, GROUPS)
            : groups(address, 0, gapEnd - gapLength) + "::" + groups(address, gapEnd, GROUPS);
    return Slice.of(text);
  }

  private static String groups(Slice address, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> Integer.toHexString(group(address, i)))
        .collect(Collectors.joining(":"));
  }

  private static int group(Slice address, int index) {
    int at = address.start() + 2 * index;
    return (address.data()[at] & 0xFF) << Byte.SIZE | (address.data()[at + 1] & 0xFF);
  }

  @Scalar(name = "is_ipv4_mapped", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isMapped(Call call, Slice address) {
    return hasPrefix(call, address, 0xFFFF);
  }

  @Scalar(name = "is_ipv4_compat", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isCompatible(Call call, Slice address) {
    return hasPrefix(call, address, 0) && (group(address, 6) != 0 || group(address, 7) > 1);
  }

  /** Whether five groups of zeros come first, and then that one. */
  private static boolean hasPrefix(Call call, Slice address, int sixth) {
    return Strings.isBinary(call.argumentType(0))
        && address.length() == V6_BYTES
        && Ascii.word(address.data(), address.start()) == 0
        && group(address, 4) == 0
        && group(address, 5) == sixth;
  }
}
