package dev.quarry.server.cli;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One setting, as a flag, the environment or a file gives it.
 *
 * @param name in lower case, with hyphens
 * @param origin where it was given, for messages
 */
record Setting(String name, String value, String origin) {
  /** MySQL's names for Quarry's. */
  private static final Map<String, String> ALIASES =
      Map.of("datadir", "data-dir", "bind-address", "bind", "default-time-zone", "time-zone");

  Setting {
    name = name.toLowerCase(Locale.ROOT).replace('_', '-');
    name = ALIASES.getOrDefault(name, name);
  }

  CommandFailure failure(@Nullable String problem) {
    return new CommandFailure(origin + ": " + problem);
  }
}
