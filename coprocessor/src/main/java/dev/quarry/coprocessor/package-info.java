/**
 * Runs a plan fragment beside the data: a scan, then filters, projections, a partial aggregate, a
 * top-N or a limit. Pushdown changes where work happens and never changes the answer.
 *
 * <p>May use operators and the catalog. Knows nothing of the parser, the planner or RocksDB.
 */
package dev.quarry.coprocessor;
