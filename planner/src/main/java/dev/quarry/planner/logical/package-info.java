/** The logical plan, which says what a statement computes, and the facts that follow from it. */
package dev.quarry.planner.logical;
