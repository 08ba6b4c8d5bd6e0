/** Each scalar and aggregate function over a million rows. */
@NullMarked
package dev.quarry.benchmarks.functions;

import org.jspecify.annotations.NullMarked;
