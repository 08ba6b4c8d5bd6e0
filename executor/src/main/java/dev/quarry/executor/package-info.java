/**
 * Turns a physical plan into pipelines of operators and runs them; writes rows.
 *
 * <p>May use the planner and the coprocessor.
 */
package dev.quarry.executor;
