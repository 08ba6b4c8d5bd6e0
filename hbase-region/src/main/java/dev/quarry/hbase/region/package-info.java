/**
 * The part of the store that runs in HBase's region servers: versions, locks, the steps of a
 * commit, the clock, and pushed-down fragments.
 */
package dev.quarry.hbase.region;
