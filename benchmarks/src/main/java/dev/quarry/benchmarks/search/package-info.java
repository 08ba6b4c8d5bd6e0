/** Full-text search, beside MariaDB. */
package dev.quarry.benchmarks.search;
