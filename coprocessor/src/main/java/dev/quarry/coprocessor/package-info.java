/**
 * Runs a plan fragment beside the data, from the rows or from their column copy.
 *
 * <p>May use operators and the catalog. Knows nothing of the parser, the planner or RocksDB.
 */
package dev.quarry.coprocessor;
