package dev.quarry.expression;

import dev.quarry.types.SqlType;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A column, known by an id that is unique in its statement. The id alone decides equality: the same
 * column is nullable above an outer join and not below it.
 *
 * @param name for EXPLAIN and error messages
 * @param coercibility that of the strings which a computed column holds
 */
public record ColumnRef(
    int id, String name, SqlType type, boolean nullable, Coercibility coercibility)
    implements Expression {
  public ColumnRef(int id, String name, SqlType type, boolean nullable) {
    this(id, name, type, nullable, Coercibility.IMPLICIT);
  }

  public ColumnRef with(Coercibility hold) {
    return new ColumnRef(id, name, type, nullable, hold);
  }

  public ColumnRef asNullable() {
    return nullable ? this : new ColumnRef(id, name, type, true, coercibility);
  }

  @Override
  public void addColumnsTo(Collection<ColumnRef> columns) {
    columns.add(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnRef column && column.id == id;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return name;
  }
}
