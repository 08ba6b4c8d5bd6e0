package dev.quarry.catalog.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key with the tables at its ends.
 *
 * @param parent null if it does not exist
 */
public record Reference(Table child, ForeignKey key, @Nullable Table parent) {
  /** The child's index that starts with the key's columns. There always is one. */
  public Index childIndex() {
    return child.indexes().stream()
        .filter(index -> index.startsWith(key.columns()))
        .findFirst()
        .orElseThrow();
  }

  /** The parent's unique index on the referenced columns, if it has one. */
  public @Nullable Index parentIndex() {
    List<String> columns = key.parentColumns();
    return parent == null
        ? null
        : parent.indexes().stream()
            .filter(
                index ->
                    index.isUnique()
                        && index.parts().size() == columns.size()
                        && index.startsWith(columns))
            .findFirst()
            .orElse(null);
  }

  /** As MySQL's messages about a violation show it. */
  public String description() {
    return SchemaName.quote(child.database())
        + "."
        + SchemaName.quote(child.name())
        + ", "
        + key.sql(child.database());
  }
}
