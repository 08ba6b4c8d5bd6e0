package dev.quarry.operators.join;

import dev.quarry.expression.Expression;

/** A condition of a join that one side's value is below the other's. Both have one type. */
public record Inequality(Expression left, Expression right, boolean leftIsBelow, boolean strict) {
  /** The same, with the sides of the join changed round. */
  Inequality mirrored() {
    return new Inequality(/* left= */ right, /* right= */ left, !leftIsBelow, strict);
  }
}
