/**
 * Transactions that run at the same time: scripted interleavings, and seeded workloads whose
 * results are checked against an invariant.
 */
package dev.quarry.tests.concurrency;
