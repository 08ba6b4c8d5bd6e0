/**
 * Runs MATCH ... AGAINST: reads a query, finds its rows in a full-text index, and ranks them as
 * InnoDB does.
 */
package dev.quarry.executor.search;
