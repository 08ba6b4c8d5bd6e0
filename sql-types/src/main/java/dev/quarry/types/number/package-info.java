/** Arithmetic on scaled longs, the ranges of integer types, and numbers read from text. */
package dev.quarry.types.number;
