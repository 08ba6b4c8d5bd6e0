/** Many connections that want the same rows: a hot counter, and a job queue. */
package dev.quarry.benchmarks.contention;
