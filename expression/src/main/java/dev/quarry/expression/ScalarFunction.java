package dev.quarry.expression;

import dev.quarry.types.vector.Vector;
import java.util.Set;

/** One signature of a function, as a loop over vectors. Subclasses are generated, and stateless. */
public abstract class ScalarFunction {
  /** What the planner and the interpreter must know. Each is absent unless declared. */
  public enum Trait {
    /** Any NULL argument makes the result NULL. */
    NULL_ON_NULL,
    /**
     * Sets or reads a variable, so rows must reach it one at a time even if its value is unused.
     */
    ROW_BY_ROW,
    /** Can be NULL when no argument is. */
    MAY_RETURN_NULL,
    /** Can raise an error or a warning. */
    MAY_FAIL,
    /** Is the same throughout a statement, but depends on its context, as NOW() does. */
    READS_CONTEXT,
    /** Gives a string a collation that outranks a literal's, which folding it would lose. */
    SETS_COLLATION,
    /** Runs statements, which only the thread of the calling statement may do. */
    RUNS_STATEMENTS,
    /** Differs from call to call or has an effect, as RAND() and SLEEP() do. */
    VOLATILE;

    @SuppressWarnings("EnumOrdinal") // the bits are never stored
    int bit() {
      return 1 << ordinal();
    }
  }

  private final String id;
  private final String name;
  private final int traitBits;

  protected ScalarFunction(String id, String name, Set<Trait> traits) {
    this.id = id;
    this.name = name;
    traitBits = traits.stream().mapToInt(Trait::bit).sum();
  }

  /** Tells this signature from all others, also in a serialised plan. */
  public final String id() {
    return id;
  }

  /** The operator or lower-case name in SQL, shared by all its signatures. */
  public final String name() {
    return name;
  }

  public final boolean has(Trait trait) {
    return (traitBits & trait.bit()) != 0;
  }

  final int traitBits() {
    return traitBits;
  }

  /**
   * Replaces the contents of {@code result} with the function's value for each row. Every argument
   * has exactly that many rows, constants too.
   */
  public abstract void apply(Call call, Vector[] arguments, int rows, Vector result);
}
