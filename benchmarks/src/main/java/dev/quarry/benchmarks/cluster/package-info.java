/** What reports and short transactions cost on {@code quarry cluster}. */
package dev.quarry.benchmarks.cluster;
