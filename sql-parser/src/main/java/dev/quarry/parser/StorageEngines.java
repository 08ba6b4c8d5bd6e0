package dev.quarry.parser;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MySQL's storage engines, for any of which Quarry uses its one. */
public final class StorageEngines {
  private static final List<String> NAMES =
      List.of("InnoDB", "MyISAM", "MEMORY", "CSV", "ARCHIVE", "MRG_MYISAM", "BLACKHOLE");
  private static final Map<String, String> SYNONYMS =
      Map.of("innobase", "InnoDB", "heap", "MEMORY", "merge", "MRG_MYISAM");

  private StorageEngines() {}

  /** MySQL's spelling of the name, or null if it has no such engine. */
  public static @Nullable String find(String name) {
    return NAMES.stream()
        .filter(name::equalsIgnoreCase)
        .findAny()
        .orElse(SYNONYMS.get(name.toLowerCase(Locale.ROOT)));
  }
}
