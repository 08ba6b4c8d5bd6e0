/** Estimates from statistics how many rows a plan gives, and what operators cost. */
package dev.quarry.planner.cost;
