package dev.quarry.catalog.schema;

import dev.quarry.types.text.Collation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A named group of tables and views.
 *
 * @param collation the default for its tables
 * @param relations by name, which is case-sensitive
 */
public record Database(String name, Collation collation, Map<String, Relation> relations) {
  public Database {
    relations = Map.copyOf(relations);
  }

  public List<Table> tables() {
    return relations.values().stream()
        .filter(Table.class::isInstance)
        .map(Table.class::cast)
        .toList();
  }

  /** Adds a relation, or replaces the one of the same name. */
  public Database with(Relation relation) {
    Map<String, Relation> changed = new HashMap<>(relations);
    changed.put(relation.name(), relation);
    return new Database(name, collation, changed);
  }

  public Database without(String relationName) {
    Map<String, Relation> changed = new HashMap<>(relations);
    changed.remove(relationName);
    return new Database(name, collation, changed);
  }
}
