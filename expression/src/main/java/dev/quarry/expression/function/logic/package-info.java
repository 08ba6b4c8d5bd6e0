/** Comparisons, and the logical and bit operators. */
package dev.quarry.expression.function.logic;
