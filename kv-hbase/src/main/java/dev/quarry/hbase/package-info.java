/**
 * The store on Apache HBase, as a SQL node sees it. Transactions follow Percolator, with locks in
 * the region servers.
 */
package dev.quarry.hbase;
