package dev.quarry.operators;

import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures the operators that stand for one step of a plan, on all its lanes. */
public final class Meter {
  private final Resources resources;
  private final List<Watched> lanes = new ArrayList<>();

  public Meter(Resources shared) {
    resources = shared.metered();
  }

  /** For the step's operators to draw on. */
  public Resources resources() {
    return resources;
  }

  /**
   * Adds a lane, and returns the operator to use in its place. A spill may add one while others
   * run.
   */
  public synchronized Operator watch(Operator lane) {
    Watched watched = new Watched(lane);
    lanes.add(watched);
    return watched;
  }

  public int lanes() {
    return lanes.size();
  }

  public long rows() {
    return lanes.stream().mapToLong(lane -> lane.rows).sum();
  }

  /** How often the lanes have been opened, all together. */
  public long starts() {
    return lanes.stream().mapToLong(lane -> lane.starts).sum();
  }

  /** Of the slowest lane, with the time of its inputs. */
  public long nanoseconds() {
    return lanes.stream().mapToLong(lane -> lane.nanoseconds).max().orElse(0);
  }

  private static final class Watched implements Operator {
    private final Operator input;
    long rows;
    long starts;
    long nanoseconds;

    Watched(Operator input) {
      this.input = input;
    }

    @Override
    public void open() {
      long start = System.nanoTime();
      starts++;
      input.open();
      nanoseconds += System.nanoTime() - start;
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      long start = System.nanoTime();
      Chunk chunk = input.next(wanted);
      nanoseconds += System.nanoTime() - start;
      rows += chunk == null ? 0 : chunk.size();
      return chunk;
    }

    @Override
    public void close() {
      input.close();
    }
  }
}
