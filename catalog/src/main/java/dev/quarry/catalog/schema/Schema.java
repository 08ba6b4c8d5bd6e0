package dev.quarry.catalog.schema;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.program.Programs;
import dev.quarry.catalog.program.Trigger;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * All definitions at one moment.
 *
 * @param version grows with every change
 * @param databases by name, which is case-sensitive
 */
public record Schema(long version, TreePMap<String, Database> databases) {
  public static final Schema EMPTY = new Schema(0, Map.of());

  public Schema(long version, Map<String, Database> databases) {
    this(version, TreePMap.from(databases));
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
    return new Schema(version + 1, databases.plus(database.name(), database));
  }

  /** Adds an empty database, or changes the default collation of the one of that name. */
  public Schema withDatabase(String name, Collation collation) {
    Database old = database(name);
    return with(
        new Database(name, collation, old == null ? Map.of() : old.relations())
            .with(old == null ? Programs.NONE : old.programs()));
  }

  /** Adds a relation to its database, or replaces the one of the same name. */
  public Schema with(Relation relation) {
    return with(requireNonNull(databases.get(relation.database())).with(relation));
  }

  public Schema without(Relation relation) {
    return with(requireNonNull(databases.get(relation.database())).without(relation.name()));
  }

  public Schema withoutDatabase(String name) {
    return new Schema(version + 1, databases.minus(name));
  }

  public @Nullable Relation relation(SchemaName name) {
    return name.relation() == null ? null : relation(name.database(), name.relation());
  }

  /** A table's own foreign keys. Temporary tables have no part in any. */
  public List<Reference> referencesFrom(Table child) {
    return child.foreignKeys().stream()
        .map(
            key ->
                new Reference(
                    child,
                    key,
                    relation(key.parent()) instanceof Table parent && !parent.isTemporary()
                        ? parent
                        : null))
        .toList();
  }

  /** The foreign keys that point to a name, whether or not a table has it. */
  public List<Reference> referencesTo(SchemaName name) {
    List<Reference> references = new ArrayList<>();
    for (Database database : databases.values()) {
      for (Table child : database.childrenOf(Objects.requireNonNullElse(name.relation(), ""))) {
        referencesFrom(child).stream()
            .filter(reference -> reference.key().parent().equals(name))
            .forEach(references::add);
      }
    }
    references.sort(
        Comparator.comparing(
            reference -> reference.child().database() + "/" + reference.key().name()));
    return references;
  }

  public @Nullable Program program(ProgramName name) {
    Database found = databases.get(name.database());
    return found == null ? null : found.programs().find(name);
  }

  /** Gives a name to a program, or with null takes it away. */
  public Schema with(ProgramName name, @Nullable Program program) {
    Database database = databases.get(name.database());
    return database == null ? this : with(database.with(database.programs().with(name, program)));
  }

  /** By time, and then in the order in which they fire. A temporary table has none. */
  public List<Trigger> triggersOf(Table table) {
    Database database = table.isTemporary() ? null : databases.get(table.database());
    return database == null ? List.of() : database.programs().triggersOf(table.name());
  }
}
