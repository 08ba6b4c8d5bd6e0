/** Restoring a dump and dumping it again, with MariaDB's command-line tools on both servers. */
package dev.quarry.benchmarks.dump;
