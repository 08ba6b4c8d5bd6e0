package dev.quarry.catalog.access;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Privileges by what they are on. No set is empty. */
public record Grants(SortedMap<Target, Set<Privilege>> byTarget) {
  public static final Grants NONE = new Grants(ImmutableSortedMap.of());
  public static final Grants ALL = NONE.plus(Target.SERVER, EnumSet.allOf(Privilege.class));

  public Set<Privilege> on(Target target) {
    return byTarget.getOrDefault(target, Set.of());
  }

  public Grants plus(Target target, Set<Privilege> privileges) {
    return with(target, Sets.union(on(target), privileges));
  }

  public Grants plus(Grants other) {
    SortedMap<Target, Set<Privilege>> all = new TreeMap<>(byTarget);
    other.byTarget.forEach(
        (target, privileges) ->
            all.put(target, Sets.immutableEnumSet(Sets.union(on(target), privileges))));
    return new Grants(ImmutableSortedMap.copyOfSorted(all));
  }

  /** What is taken from a table is taken from its columns too. */
  public Grants minus(Target target, Set<Privilege> privileges) {
    Grants left = this;
    for (Target part :
        target.level() == Target.Level.TABLE ? within(target).keySet() : Set.of(target)) {
      left = left.with(part, Sets.difference(on(part), privileges));
    }
    return left;
  }

  /** Those on a table and on its columns. */
  public SortedMap<Target, Set<Privilege>> within(Target table) {
    return byTarget.subMap(
        table, new Target(table.database(), table.table() + '\0', "", table.routine()));
  }

  private Grants with(Target target, Set<Privilege> privileges) {
    SortedMap<Target, Set<Privilege>> changed = new TreeMap<>(byTarget);
    changed.compute(
        target, (unused, old) -> privileges.isEmpty() ? null : Sets.immutableEnumSet(privileges));
    return new Grants(ImmutableSortedMap.copyOfSorted(changed));
  }
}
