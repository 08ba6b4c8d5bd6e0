package dev.quarry.engine.system;

import com.google.common.base.CharMatcher;
import dev.quarry.executor.SystemRows;
import dev.quarry.expression.function.text.Like;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a query's conditions allow in one column. It only saves work: the conditions are
 * still applied to the rows.
 */
final class NameFilter {

  private static final Slice BACKSLASH = Slice.of("\\");
  private static final SqlType NAME = SqlType.varchar(0).withCollation(Collation.UTF8MB3_BIN);

  static final NameFilter ANY = new NameFilter(null, false);

  /** Null unless the names are listed. */
  private final @Nullable Set<String> listed;

  private final boolean ignoresCase;

  /** With which all the names start. */
  private final String prefix;

  private final Predicate<Slice> pattern;

  NameFilter(SystemRows.@Nullable Wanted wanted, boolean ignoresCase) {
    this.ignoresCase = ignoresCase;
    String like =
        wanted != null && wanted.isPattern() ? folded(String.join("", wanted.texts())) : "%";
    prefix = like.split("[%_\\\\]", 2)[0];
    pattern = Like.matcher(Slice.of(like), BACKSLASH, NAME);
    // Names compare with padding, and none ends in a space.
    listed =
        wanted == null || wanted.isPattern()
            ? null
            : wanted.texts().stream()
                .map(text -> folded(CharMatcher.is(' ').trimTrailingFrom(text)))
                .collect(Collectors.toCollection(TreeSet::new));
  }

  private String folded(String name) {
    return ignoresCase ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** Null unless the query names them one by one. */
  @Nullable Set<String> listed() {
    return listed;
  }

  boolean admits(String name) {
    return listed != null ? listed.contains(folded(name)) : pattern.test(Slice.of(folded(name)));
  }

  /** Where case is ignored, the keys must be in lower case. */
  <T> Stream<T> find(NavigableMap<String, T> byName) {
    if (listed != null) {
      return listed.stream().flatMap(name -> Stream.ofNullable(byName.get(name)));
    }
    return byName.subMap(prefix, prefix + Character.MAX_VALUE).entrySet().stream()
        .filter(entry -> admits(entry.getKey()))
        .map(Map.Entry::getValue);
  }
}
