package dev.quarry.catalog.schema;

import org.jspecify.annotations.Nullable;

/**
 * The name of a table or view, whether or not it exists.
 *
 * @param relation null to stand for the database and everything in it
 */
public record SchemaName(String database, @Nullable String relation) {
  public static SchemaName of(Relation relation) {
    return new SchemaName(relation.database(), relation.name());
  }

  public boolean overlaps(SchemaName other) {
    return database.equals(other.database)
        && (relation == null || other.relation == null || relation.equals(other.relation));
  }

  /** Any name, as SQL text. */
  public static String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }
}
