/** What SQL nodes tell each other through ZooKeeper: who is alive, notices, leases and waits. */
package dev.quarry.hbase.nodes;
