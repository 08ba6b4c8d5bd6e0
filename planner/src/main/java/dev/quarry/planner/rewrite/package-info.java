/**
 * Rules that turn a logical plan into a better one with the same answer, without looking at costs.
 * {@link dev.quarry.planner.rewrite.Rewriter} gives their order.
 */
package dev.quarry.planner.rewrite;
