/** Turns a plan's index ranges into ranges of keys, with the values that they have at run time. */
package dev.quarry.executor.range;
