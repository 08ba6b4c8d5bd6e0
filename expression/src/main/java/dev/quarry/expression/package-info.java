/**
 * Bound expressions, their typing rules, scalar and aggregate functions, and the interpreter.
 *
 * <p>May use types. Knows nothing of SQL text or tables.
 */
package dev.quarry.expression;
