package dev.quarry.expression.aggregate;

import dev.quarry.types.vector.Vector;

/** One aggregate's state for all groups. {@code groups[i]} is the group of row i. */
public interface Accumulator {
  /** Makes room for groups below that number. New ones are empty. */
  void grow(int groupCount);

  void add(Vector[] arguments, int[] groups, int rows);

  /** The same, for rows that are all of group 0. */
  default void addToOnlyGroup(Vector[] arguments, int[] groups, int rows) {
    add(arguments, groups, rows);
  }

  /** The same, for rows that {@code few} has been set to. */
  default void addToFewGroups(Vector[] arguments, int[] groups, int rows, FewGroups few) {
    add(arguments, groups, rows);
  }

  /** Takes in states that {@link #appendState} wrote. */
  void merge(Vector[] states, int[] groups, int rows);

  /** Appends the partial state of the groups from {@code first} up to {@code end}. */
  void appendState(int first, int end, Vector[] states);

  /** Appends the final value of the groups from {@code first} up to {@code end}. */
  void appendResult(int first, int end, Vector result);

  /** Empties the groups below that number, and keeps the room. */
  void clear(int groupCount);

  long retainedBytes();
}
