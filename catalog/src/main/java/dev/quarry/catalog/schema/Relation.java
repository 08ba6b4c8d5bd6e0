package dev.quarry.catalog.schema;

/** A table or a view. The two share the names of a database. */
public sealed interface Relation permits Table, View {
  String database();

  String name();
}
