/** Shows a physical plan to people. */
package dev.quarry.planner.explain;
