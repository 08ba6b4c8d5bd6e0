package dev.quarry.operators.aggregate;

import dev.quarry.operators.Operator;
import dev.quarry.types.vector.Chunk;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A lane that reads a table in stretches: ranges of its key that no other lane, and no other
 * stretch, has a row of. Within a stretch most rows come in key order.
 */
public final class Stretches implements Operator {
  private final Operator lane;
  private final LongSupplier stretch;

  /**
   * The supplier's value changes whenever the lane's last chunk is of another stretch than the one
   * before.
   */
  public Stretches(Operator lane, LongSupplier stretch) {
    this.lane = lane;
    this.stretch = stretch;
  }

  /** The same stretches, through an operator that passes each chunk on as it comes. */
  public Stretches through(Operator above) {
    return new Stretches(above, stretch);
  }

  long stretch() {
    return stretch.getAsLong();
  }

  @Override
  public void open() {
    lane.open();
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    return lane.next(wanted);
  }

  @Override
  public void close() {
    lane.close();
  }
}
