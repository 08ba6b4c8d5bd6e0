package dev.quarry.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of MySQL's locales, from a line of the file that {@code src/main/scripts/locales.py} made.
 * Its columns are the components after the number, which is that of the line.
 *
 * @param separator what stands between groups of digits, if they are grouped
 * @param lastGroup the digits of the group before the point, or zero
 * @param days from Monday on
 */
public record SqlLocale(
    int number,
    String name,
    String point,
    String separator,
    int lastGroup,
    int otherGroups,
    List<byte[]> months,
    List<byte[]> shortMonths,
    List<byte[]> days,
    List<byte[]> shortDays) {
  private static final List<SqlLocale> ALL = read();

  public static final SqlLocale EN_US = ALL.get(0);

  private static List<SqlLocale> read() {
    List<SqlLocale> all = new ArrayList<>();
    for (String line : DataFiles.lines("locales.tsv").toList()) {
      List<String> columns = Splitter.on('\t').splitToList(line);
      all.add(
          new SqlLocale(
              all.size(),
              columns.get(0),
              columns.get(1),
              columns.get(2),
              Integer.parseInt(columns.get(3)),
              Integer.parseInt(columns.get(4)),
              names(columns.get(5)),
              names(columns.get(6)),
              names(columns.get(7)),
              names(columns.get(8))));
    }
    return List.copyOf(all);
  }

  private static List<byte[]> names(String column) {
    return Splitter.on('|').splitToStream(column).map(name -> name.getBytes(UTF_8)).toList();
  }

  /** The locale of a number that {@link #number} gave. */
  public static SqlLocale of(long number) {
    return ALL.get((int) number);
  }

  /** By its number, or by its name in any case. */
  public static @Nullable SqlLocale find(Object key) {
    for (SqlLocale locale : ALL) {
      if (key instanceof Long wanted
          ? wanted == locale.number
          : locale.name.equalsIgnoreCase(key.toString())) {
        return locale;
      }
    }
    return null;
  }

  /** Whether a separator stands before the digit that has this many digits from it to the point. */
  public boolean separatesAt(int digitsLeft) {
    return lastGroup > 0 && digitsLeft >= lastGroup && (digitsLeft - lastGroup) % otherGroups == 0;
  }
}
