/** Dates and times, packed into longs as {@link dev.quarry.types.TypeKind} describes. */
package dev.quarry.types.time;
