/** Workloads in the shape of applications, through Connector/J and beside MariaDB. */
@NullMarked
package dev.quarry.benchmarks.application;

import org.jspecify.annotations.NullMarked;
