/** Runs reports on Quarry and on DuckDB, and compares their times and their answers. */
package dev.quarry.benchmarks.reports;
