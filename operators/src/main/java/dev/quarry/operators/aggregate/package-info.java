/**
 * Grouping. Each key value becomes one 64-bit word, a table turns a row's words into a group
 * number, and the accumulators are arrays indexed by that number.
 */
package dev.quarry.operators.aggregate;
