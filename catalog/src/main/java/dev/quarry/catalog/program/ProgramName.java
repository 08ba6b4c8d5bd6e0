package dev.quarry.catalog.program;

import com.google.common.base.CharMatcher;
import dev.quarry.catalog.access.Target;
import dev.quarry.types.ProgramKind;
import java.text.Normalizer;
import java.util.Locale;

/**
 * What a program is found by, whether or not it exists.
 *
 * @param name without case and accents, which do not tell programs apart
 */
public record ProgramName(ProgramKind kind, String database, String name) {
  public ProgramName {
    name =
        (CharMatcher.ascii().matchesAllOf(name)
                ? name
                : Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", ""))
            .toLowerCase(Locale.ROOT);
  }

  /** Unique within its database. No table can have such a name, so locks can be taken on it. */
  public String key() {
    return kind + "\0" + name;
  }

  /** What the privileges on a routine are on. */
  public Target target() {
    return new Target(database, name, "", kind);
  }
}
