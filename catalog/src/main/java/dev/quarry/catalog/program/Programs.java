package dev.quarry.catalog.program;

import dev.quarry.types.Lists;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** The stored programs of one database. Its versions share their structure. */
public final class Programs {
  public static final Programs NONE = new Programs(TreePMap.empty(), TreePMap.empty());

  private final TreePMap<String, Program> byKey;
  private final TreePMap<String, List<Trigger>> triggersByTable;

  private Programs(
      TreePMap<String, Program> byKey, TreePMap<String, List<Trigger>> triggersByTable) {
    this.byKey = byKey;
    this.triggersByTable = triggersByTable;
  }

  public @Nullable Program find(ProgramName name) {
    return byKey.isEmpty() ? null : byKey.get(name.key());
  }

  /** By kind, and then by name. */
  public Collection<Program> all() {
    return byKey.values();
  }

  /** By time, and then in the order in which they fire. */
  public List<Trigger> triggersOf(String table) {
    return triggersByTable.getOrDefault(table, List.of());
  }

  /** By the names of their tables. */
  public NavigableMap<String, List<Trigger>> triggers() {
    return triggersByTable;
  }

  /** Gives a name to a program, or with null takes it away. */
  public Programs with(ProgramName name, @Nullable Program program) {
    TreePMap<String, List<Trigger>> triggers = triggersByTable;
    if (find(name) instanceof Trigger old) {
      List<Trigger> rest = Lists.filter(triggersOf(old.table()), other -> other != old);
      triggers = rest.isEmpty() ? triggers.minus(old.table()) : triggers.plus(old.table(), rest);
    }
    if (program instanceof Trigger added) {
      triggers =
          triggers.plus(
              added.table(),
              Stream.concat(
                      triggers.getOrDefault(added.table(), List.of()).stream(), Stream.of(added))
                  .sorted(
                      Comparator.comparing((Trigger each) -> each.time())
                          .thenComparingInt(Trigger::order))
                  .toList());
    }
    return new Programs(
        program == null ? byKey.minus(name.key()) : byKey.plus(name.key(), program), triggers);
  }
}
