/**
 * Runs a whole cluster on this machine's loopback: ZooKeeper, HDFS, HBase and Quarry's SQL nodes.
 *
 * <p>Each is a process with a class path of its own. This package links to none of them.
 */
package dev.quarry.cluster;
