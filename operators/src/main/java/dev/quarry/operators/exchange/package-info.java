/** Moves rows between the lanes of parallel pipelines. */
package dev.quarry.operators.exchange;
