/**
 * Chunk operators that know no tables: filter, aggregation, join, sort and exchange.
 *
 * <p>May use types and expressions.
 */
package dev.quarry.operators;
