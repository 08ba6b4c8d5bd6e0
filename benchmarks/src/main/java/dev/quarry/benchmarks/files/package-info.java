/** Importing a CSV file, and querying it where it lies. */
@NullMarked
package dev.quarry.benchmarks.files;

import org.jspecify.annotations.NullMarked;
