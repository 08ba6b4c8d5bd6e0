/** What the benchmarks share: servers in processes of their own, a directory, and reports. */
package dev.quarry.benchmarks.harness;
