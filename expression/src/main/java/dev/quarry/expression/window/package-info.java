/** Window functions as they stand in a plan. The operator that computes them is elsewhere. */
package dev.quarry.expression.window;
