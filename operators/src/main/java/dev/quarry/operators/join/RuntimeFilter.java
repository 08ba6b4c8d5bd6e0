package dev.quarry.operators.join;

import org.jspecify.annotations.Nullable;

/**
 * Carries a join's keys to a scan beneath its probe side. The join fills it before it opens that
 * side. A scan may use it to drop rows that would find no match, and is free not to.
 */
public final class RuntimeFilter {
  private @Nullable KeySet keys;
  private boolean hasReader;

  /** Says that a scan will look at it, and so that it is worth filling. */
  public void addReader() {
    hasReader = true;
  }

  public boolean hasReader() {
    return hasReader;
  }

  public @Nullable KeySet keys() {
    return keys;
  }

  public void publish(@Nullable KeySet newKeys) {
    keys = newKeys;
  }
}
