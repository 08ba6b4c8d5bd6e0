package dev.quarry.catalog.lock;

import dev.quarry.catalog.schema.SchemaName;
import java.util.Collection;
import java.util.List;

/** The names that one schema change or one LOCK TABLES wants, or has. */
public final class Claim {
  private final List<SchemaName> exclusive;
  private final List<SchemaName> shared;

  boolean granted;

  /**
   * A claim that has still to be granted.
   *
   * @param exclusive those that nobody else may use
   * @param shared those that nobody else may write
   */
  public Claim(Collection<SchemaName> exclusive, Collection<SchemaName> shared) {
    this.exclusive = List.copyOf(exclusive);
    this.shared = List.copyOf(shared);
  }

  boolean hasExclusive() {
    return !exclusive.isEmpty();
  }

  /** Whether it keeps others from reading, or from writing, under a name. */
  boolean forbids(SchemaName name, boolean writing) {
    return exclusive.stream().anyMatch(name::overlaps)
        || (writing && shared.stream().anyMatch(name::overlaps));
  }

  boolean conflictsWith(Claim other) {
    return exclusive.stream().anyMatch(name -> other.forbids(name, true))
        || shared.stream().anyMatch(name -> other.forbids(name, false));
  }
}
