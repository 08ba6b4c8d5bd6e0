package dev.quarry.expression;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import java.util.List;

/**
 * A value that each execution of a plan supplies. A client's NULL always comes with the type NULL.
 */
public final class Parameter extends Expression {
  private final int index;

  public Parameter(int index, SqlType type) {
    this(index, type, type.kind() == TypeKind.NULL);
  }

  public Parameter(int index, SqlType type, boolean nullable) {
    super(type, nullable, List.of(), PARAMETER);
    this.index = index;
  }

  public int index() {
    return index;
  }

  @Override
  boolean isLike(Expression other) {
    return other instanceof Parameter parameter
        && parameter.index == index
        && type().equals(other.type());
  }

  @Override
  int ownHash() {
    return index;
  }

  @Override
  public String toString() {
    return "?";
  }
}
