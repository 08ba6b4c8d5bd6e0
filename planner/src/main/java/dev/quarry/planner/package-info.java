/**
 * Binds a syntax tree, rewrites its logical plan, and chooses a physical plan by cost.
 *
 * <p>May use the parser, expressions and the catalog. Reads no rows.
 */
package dev.quarry.planner;
