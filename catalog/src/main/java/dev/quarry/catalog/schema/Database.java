package dev.quarry.catalog.schema;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.program.Programs;
import dev.quarry.types.text.Collation;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * A named group of tables, views and stored programs. Its versions share their structure, so that a
 * change costs the same however many tables there are.
 */
public final class Database {
  private final String name;
  private final Collation collation;
  private final TreePMap<String, Relation> relations;
  private final Programs programs;

  /** Each foreign key, under the bare name of its parent. */
  private final TreePSet<Mention> parents;

  /** Each foreign key and check, under its name in lower case. */
  private final TreePSet<Mention> constraints;

  /** A name, and the table in whose definition it occurs. */
  private record Mention(String word, String owner) {
    static final TreePSet<Mention> NONE =
        TreePSet.empty(Comparator.comparing(Mention::word).thenComparing(Mention::owner));
  }

  public Database(String name, Collation collation, Map<String, Relation> relations) {
    this(
        name,
        collation,
        TreePMap.from(relations),
        Programs.NONE,
        Mention.NONE.plusAll(
            relations.values().stream().flatMap(each -> parentsOf(each).stream()).toList()),
        Mention.NONE.plusAll(
            relations.values().stream().flatMap(each -> constraintsOf(each).stream()).toList()));
  }

  private Database(
      String name,
      Collation collation,
      TreePMap<String, Relation> relations,
      Programs programs,
      TreePSet<Mention> parents,
      TreePSet<Mention> constraints) {
    this.name = name;
    this.collation = collation;
    this.relations = relations;
    this.programs = programs;
    this.parents = parents;
    this.constraints = constraints;
  }

  private static List<Mention> parentsOf(@Nullable Relation relation) {
    return relation instanceof Table table
        ? table.foreignKeys().stream()
            .map(key -> new Mention(/* word= */ key.parentTable(), /* owner= */ table.name()))
            .toList()
        : List.of();
  }

  private static List<Mention> constraintsOf(@Nullable Relation relation) {
    return relation instanceof Table table
        ? Stream.concat(
                table.foreignKeys().stream().map(ForeignKey::name),
                table.checks().stream().map(Check::name))
            .map(constraint -> new Mention(constraint.toLowerCase(Locale.ROOT), table.name()))
            .toList()
        : List.of();
  }

  public String name() {
    return name;
  }

  /** The default for its tables. */
  public Collation collation() {
    return collation;
  }

  /** By name, which is case-sensitive. */
  public NavigableMap<String, Relation> relations() {
    return relations;
  }

  public List<Table> tables() {
    return relations.values().stream()
        .filter(Table.class::isInstance)
        .map(Table.class::cast)
        .toList();
  }

  /** The tables with a foreign key to a table of that name, in whichever database. */
  public List<Table> childrenOf(String parentTable) {
    return mentioning(parentTable, parents);
  }

  /** The tables with a foreign key or a check of that name, ignoring case. */
  public List<Table> tablesWithConstraint(String constraint) {
    return mentioning(constraint.toLowerCase(Locale.ROOT), constraints);
  }

  private List<Table> mentioning(String mentioned, TreePSet<Mention> mentions) {
    return mentions.subSet(new Mention(mentioned, ""), new Mention(mentioned + '\0', "")).stream()
        .map(mention -> (Table) requireNonNull(relations.get(mention.owner)))
        .toList();
  }

  /** Adds a relation, or replaces the one of the same name. */
  public Database with(Relation relation) {
    Database rest = without(relation.name());
    return new Database(
        name,
        collation,
        relations.plus(relation.name(), relation),
        programs,
        rest.parents.plusAll(parentsOf(relation)),
        rest.constraints.plusAll(constraintsOf(relation)));
  }

  public Database without(String relationName) {
    Relation old = relations.get(relationName);
    return new Database(
        name,
        collation,
        relations.minus(relationName),
        programs,
        parents.minusAll(parentsOf(old)),
        constraints.minusAll(constraintsOf(old)));
  }

  public Programs programs() {
    return programs;
  }

  public Database with(Programs newPrograms) {
    return new Database(name, collation, relations, newPrograms, parents, constraints);
  }
}
