/** Chooses how a table is read: through which index, in which ranges and in which direction. */
package dev.quarry.planner.access;
