package dev.quarry.catalog.schema;

import dev.quarry.types.text.Collation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A named group of tables and views. */
public final class Database {
  private final String name;
  private final Collation collation;
  private final Map<String, Relation> relations;

  /** The tables that have foreign keys, by the names of their parents. */
  private final Map<SchemaName, Set<Table>> children = new HashMap<>();

  public Database(String name, Collation collation, Map<String, Relation> relations) {
    this.name = name;
    this.collation = collation;
    this.relations = Map.copyOf(relations);
    for (Relation relation : relations.values()) {
      if (relation instanceof Table table) {
        for (ForeignKey key : table.foreignKeys()) {
          children
              .computeIfAbsent(
                  key.parent(), parent -> new TreeSet<>(Comparator.comparing(Table::name)))
              .add(table);
        }
      }
    }
  }

  public String name() {
    return name;
  }

  /** The default for its tables. */
  public Collation collation() {
    return collation;
  }

  /** By name, which is case-sensitive. */
  public Map<String, Relation> relations() {
    return relations;
  }

  public List<Table> tables() {
    return relations.values().stream()
        .filter(Table.class::isInstance)
        .map(Table.class::cast)
        .toList();
  }

  Set<Table> childrenOf(SchemaName parent) {
    return children.getOrDefault(parent, Set.of());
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
