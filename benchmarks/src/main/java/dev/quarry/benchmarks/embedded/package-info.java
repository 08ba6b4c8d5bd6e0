/** Quarry as a library, through JDBC, beside H2 and SQLite. */
package dev.quarry.benchmarks.embedded;
