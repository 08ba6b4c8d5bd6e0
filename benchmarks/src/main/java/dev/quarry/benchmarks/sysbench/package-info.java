/** The OLTP workloads of sysbench, beside MariaDB. */
package dev.quarry.benchmarks.sysbench;
