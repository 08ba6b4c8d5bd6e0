package dev.quarry.files;

import com.google.common.base.CharMatcher;
import dev.quarry.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A column of a file. Any may hold NULL. */
public record FileColumn(String name, SqlType type) {
  /** As many as a table can have. */
  public static final int MAX_COUNT = 4096;

  /** Names that SQL can tell apart: without stray spaces, none empty, and no two alike. */
  public static List<String> distinctNames(List<String> written) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String each : written) {
      String plain = CharMatcher.whitespace().trimAndCollapseFrom(each, ' ');
      String stem = plain.isEmpty() ? "column_" + (names.size() + 1) : plain;
      String name = stem;
      for (int suffix = 2; !taken.add(name); suffix++) {
        name = stem + "_" + suffix;
      }
      names.add(name);
    }
    return names;
  }
}
