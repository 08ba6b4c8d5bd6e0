/** TPC-H beside DuckDB, with every answer checked, and its load beside MariaDB. */
package dev.quarry.benchmarks.tpch;
