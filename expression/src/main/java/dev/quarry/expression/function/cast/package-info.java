/** Conversions between types: implicit ones, CAST, and those of values stored in a column. */
package dev.quarry.expression.function.cast;
