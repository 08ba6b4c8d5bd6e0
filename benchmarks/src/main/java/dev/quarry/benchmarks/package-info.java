/**
 * Times Quarry beside DuckDB and MariaDB, through the clients that users have.
 *
 * <p>Starts Quarry as a process, and uses none of its classes.
 */
package dev.quarry.benchmarks;
