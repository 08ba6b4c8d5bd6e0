package dev.quarry.expression;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;

/** A value that each execution of a plan supplies. A NULL always comes with the type NULL. */
public record Parameter(int index, SqlType type) implements Expression {
  @Override
  public boolean nullable() {
    return type.kind() == TypeKind.NULL;
  }

  @Override
  public String toString() {
    return "?";
  }
}
