/** Stored procedures, functions and triggers, beside MariaDB. */
@NullMarked
package dev.quarry.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
