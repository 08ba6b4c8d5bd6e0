/** The physical plan: what the planner hands to the executor. */
package dev.quarry.planner.physical;
