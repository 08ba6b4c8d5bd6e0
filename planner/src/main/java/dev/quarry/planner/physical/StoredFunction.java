package dev.quarry.planner.physical;

import com.google.common.collect.Sets;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.program.Routine;
import dev.quarry.expression.Call;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.types.vector.Vector;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of one version of a stored function, which the engine carries out. */
public final class StoredFunction extends ScalarFunction {
  private static final Set<Trait> ALWAYS =
      Set.of(Trait.RUNS_STATEMENTS, Trait.MAY_FAIL, Trait.MAY_RETURN_NULL);

  private final Routine routine;
  private final @Nullable AccountName caller;

  /**
   * @param repeatable whether the planner may move the call, and use one value for equal arguments
   */
  public StoredFunction(Routine routine, @Nullable AccountName caller, boolean repeatable) {
    super(
        routine.label() + (repeatable ? " repeatable" : ""),
        routine.label(),
        Sets.union(
            ALWAYS,
            repeatable ? Set.of(Trait.READS_CONTEXT) : Set.of(Trait.VOLATILE, Trait.ROW_BY_ROW)));
    this.routine = routine;
    this.caller = caller;
  }

  public Routine routine() {
    return routine;
  }

  /** The definer of the view that calls it, or null if the statement itself does. */
  public @Nullable AccountName caller() {
    return caller;
  }

  @Override
  public void apply(Call call, Vector[] arguments, int rows, Vector result) {
    result.clear();
    for (int row = 0; row < rows; row++) {
      call.context().storedFunctions().run(call, arguments, row, result);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredFunction function
        && function.routine == routine
        && Objects.equals(function.caller, caller)
        && function.id().equals(id());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }
}
