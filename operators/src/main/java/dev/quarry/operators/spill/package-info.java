/** Keeps an operator's rows in memory while they fit its budget, and in a temporary file beyond. */
package dev.quarry.operators.spill;
