package dev.quarry.expression;

import dev.quarry.types.SqlType;
import java.util.List;

/**
 * A column, known by an id that is unique in its statement. The id alone decides equality: the same
 * column is nullable above an outer join and not below it.
 */
public final class ColumnRef extends Expression {
  private final int id;
  private final String name;
  private final Coercibility coercibility;

  public ColumnRef(int id, String name, SqlType type, boolean nullable) {
    this(id, name, type, nullable, Coercibility.IMPLICIT);
  }

  public ColumnRef(int id, String name, SqlType type, boolean nullable, Coercibility coercibility) {
    super(type, nullable, List.of(), COLUMN);
    this.id = id;
    this.name = name;
    this.coercibility = coercibility;
  }

  public int id() {
    return id;
  }

  /** For EXPLAIN and error messages. */
  public String name() {
    return name;
  }

  /** That of the strings which a computed column holds. */
  public Coercibility coercibility() {
    return coercibility;
  }

  public ColumnRef with(Coercibility hold) {
    return new ColumnRef(id, name, type(), nullable(), hold);
  }

  public ColumnRef asNullable() {
    return nullable() ? this : new ColumnRef(id, name, type(), true, coercibility);
  }

  @Override
  boolean isLike(Expression other) {
    return other instanceof ColumnRef column && column.id == id;
  }

  @Override
  int ownHash() {
    return id;
  }

  @Override
  public String toString() {
    return name;
  }
}
