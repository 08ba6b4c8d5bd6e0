/**
 * Turns a syntax tree into a logical plan: resolves names to column ids, types every expression,
 * and raises MySQL's errors for what is wrong. It optimises nothing; every subquery is an Apply.
 */
package dev.quarry.planner.bind;
