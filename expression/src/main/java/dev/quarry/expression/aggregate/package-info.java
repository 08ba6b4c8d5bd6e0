/**
 * Aggregate functions. An accumulator keeps all groups in arrays, and its partial state is ordinary
 * columns, so that parallel workers and the coprocessor share one way to merge.
 */
package dev.quarry.expression.aggregate;
