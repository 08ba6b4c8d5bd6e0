/** Arithmetic, rounding and the mathematical functions. */
package dev.quarry.expression.function.number;
