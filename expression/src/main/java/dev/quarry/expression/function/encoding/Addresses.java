package dev.quarry.expression.function.encoding;

import static dev.quarry.expression.function.Argument.INTEGER;
import static dev.quarry.expression.function.Argument.TEXT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.ValueText;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * IPv4 and IPv6 addresses. The JDK's parser is of no use here: it looks names up, and takes other
 * forms.
 */
public final class Addresses {
  private static final int V4_BYTES = 4;
  private static final int V6_BYTES = 16;
  private static final int GROUPS = 8;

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
  public static @Nullable Slice toBytes(Call call, Slice text) {
    ByteBuilder out = call.buffer();
    if (readV4(text, text.start(), out) || readV6(text, out.clear())) {
      return out.slice();
    }
    Strings.warnOfArgument(call, "string", text);
    return null;
  }

  @Scalar(name = "is_ipv4", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isV4(Call call, Slice text) {
    return readV4(text, text.start(), call.buffer());
  }

  @Scalar(name = "is_ipv6", args = TEXT, returns = Returns.BOOLEAN)
  public static boolean isV6(Call call, Slice text) {
    return readV6(text, call.buffer());
  }

  /** Reads from a position to the end of the text. */
  private static boolean readV4(Slice text, int from, ByteBuilder out) {
    byte[] data = text.data();
    int at = from;
    for (int part = 0; part < V4_BYTES; part++) {
      if (part > 0 && (at == text.end() || data[at++] != '.')) {
        return false;
      }
      int start = at;
      int value = 0;
      for (; at < text.end() && at - start < 3 && Ascii.isDigit(data[at]); at++) {
        value = value * 10 + data[at] - '0';
      }
      if (at == start || value > 0xFF) {
        return false;
      }
      out.append(value);
    }
    return at == text.end();
  }

  private static boolean readV6(Slice text, ByteBuilder out) {
    byte[] data = text.data();
    int at = text.start();
    int gap = -1;
    while (at < text.end() && out.length() < V6_BYTES) {
      if (gap < 0 && at + 1 < text.end() && data[at] == ':' && data[at + 1] == ':') {
        gap = out.length();
        at += 2;
        continue;
      }
      boolean followsGroup = out.length() > Math.max(0, gap);
      if (followsGroup && data[at++] != ':') {
        return false;
      }
      int start = at;
      int value = 0;
      for (; at < text.end() && at - start < 4 && HexFormat.isHexDigit(data[at]); at++) {
        value = value << 4 | HexFormat.fromHexDigit(data[at]);
      }
      if (at < text.end() && data[at] == '.') {
        return readV4(text, start, out) && fillGap(gap, out);
      } else if (at == start) {
        return false;
      }
      out.append(value >> Byte.SIZE).append(value);
    }
    return at == text.end() && fillGap(gap, out);
  }

  /** Puts zeros where two colons stood, and returns whether that makes an address. */
  private static boolean fillGap(int gap, ByteBuilder out) {
    int missing = V6_BYTES - out.length();
    if (gap < 0 || missing <= 0) {
      return gap < 0 && missing == 0;
    }
    byte[] bytes = out.reserve(missing);
    System.arraycopy(bytes, gap, bytes, gap + missing, out.length() - gap);
    Arrays.fill(bytes, gap, gap + missing, (byte) 0);
    out.setLength(V6_BYTES);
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
    if (gapLength == 0) {
      return appendGroups(address, 0, GROUPS, out).slice();
    }
    appendGroups(address, 0, gapEnd - gapLength, out).append(':').append(':');
    return appendGroups(address, gapEnd, GROUPS, out).slice();
  }

  private static ByteBuilder appendGroups(Slice address, int from, int to, ByteBuilder out) {
    for (int i = from; i < to; i++) {
      if (i > from) {
        out.append(':');
      }
      int group = group(address, i);
      for (int shift = 12; shift >= 0; shift -= 4) {
        if (shift == 0 || group >> shift != 0) {
          out.append(Character.forDigit((group >> shift) & 0xF, 16));
        }
      }
    }
    return out;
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
