/** Chooses the order and shape of joins by cost. */
package dev.quarry.planner.join;
