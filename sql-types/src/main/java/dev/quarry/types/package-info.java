/**
 * SQL types and values, collations, error numbers, column vectors and chunks, and the memory
 * budget.
 *
 * <p>Uses no other module.
 */
package dev.quarry.types;
