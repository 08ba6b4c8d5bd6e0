/** Computes window functions over rows that are sorted by partition and order. */
package dev.quarry.operators.window;
