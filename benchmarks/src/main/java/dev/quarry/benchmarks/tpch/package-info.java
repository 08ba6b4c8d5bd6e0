/** TPC-H beside DuckDB, with every answer checked; its load and schema changes beside MariaDB. */
package dev.quarry.benchmarks.tpch;
