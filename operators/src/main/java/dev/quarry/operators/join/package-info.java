/**
 * Joins. A {@link dev.quarry.operators.join.Matcher} finds the candidate pairs for a chunk of probe
 * rows, in a hash table or by running a subplan. One operator checks the conditions on them and
 * turns them into each type of join's output.
 */
package dev.quarry.operators.join;
