/** Chooses by cost the physical operators that carry out a logical plan. */
package dev.quarry.planner.choose;
