package dev.quarry.expression.function.number;

import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Sizes and durations in the unit that suits them. */
public final class Quantities {
  private record Unit(String name, double size) {}

  private static final List<Unit> SIZES =
      List.of(
          new Unit("EiB", 0x1p60),
          new Unit("PiB", 0x1p50),
          new Unit("TiB", 0x1p40),
          new Unit("GiB", 0x1p30),
          new Unit("MiB", 0x1p20),
          new Unit("KiB", 0x1p10));
  private static final List<Unit> DURATIONS =
      List.of(
          new Unit("d", 86_400e12),
          new Unit("h", 3600e12),
          new Unit("min", 60e12),
          new Unit("s", 1e12),
          new Unit("ms", 1e9),
          new Unit("us", 1e6),
          new Unit("ns", 1e3));
  private static final double LARGEST_PLAIN = 100_000;

  private Quantities() {}

  @Scalar(name = "format_bytes", args = DOUBLE, returns = Returns.WORD)
  public static String size(double bytes) {
    return inUnits(bytes, SIZES, "%4d bytes");
  }

  @Scalar(name = "format_pico_time", args = DOUBLE, returns = Returns.WORD)
  public static String duration(double picoseconds) {
    return inUnits(picoseconds, DURATIONS, "%3d ps");
  }

  private static String inUnits(double value, List<Unit> units, String belowAll) {
    for (Unit unit : units) {
      if (Math.abs(value) >= unit.size) {
        double amount = value / unit.size;
        return Math.abs(amount) >= LARGEST_PLAIN
            ? String.format(Locale.ROOT, "%.2e %s", amount, unit.name)
            : new BigDecimal(amount).setScale(2, RoundingMode.HALF_EVEN) + " " + unit.name;
      }
    }
    return String.format(Locale.ROOT, belowAll, (long) value);
  }
}
