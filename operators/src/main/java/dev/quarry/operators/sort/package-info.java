/** Sorts rows in memory, on disk and on several lanes. */
package dev.quarry.operators.sort;
