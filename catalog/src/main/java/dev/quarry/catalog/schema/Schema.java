package dev.quarry.catalog.schema;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All definitions at one moment.
 *
 * @param version grows with every change
 * @param databases by name, which is case-sensitive
 */
public record Schema(long version, Map<String, Database> databases) {
  public static final Schema EMPTY = new Schema(0, Map.of());

  public Schema {
    databases = Map.copyOf(databases);
  }

  public @Nullable Database database(String name) {
    return databases.get(name);
  }

  public @Nullable Relation relation(String database, String name) {
    Database found = databases.get(database);
    return found == null ? null : found.relations().get(name);
  }

  /** Adds a database, or replaces the one of the same name. */
  public Schema with(Database database) {
    Map<String, Database> changed = new HashMap<>(databases);
    changed.put(database.name(), database);
    return new Schema(version + 1, changed);
  }

  /** Adds a relation to its database, or replaces the one of the same name. */
  public Schema with(Relation relation) {
    return with(requireNonNull(databases.get(relation.database())).with(relation));
  }

  public Schema without(Relation relation) {
    return with(requireNonNull(databases.get(relation.database())).without(relation.name()));
  }

  public Schema withoutDatabase(String name) {
    Map<String, Database> changed = new HashMap<>(databases);
    changed.remove(name);
    return new Schema(version + 1, changed);
  }
}
