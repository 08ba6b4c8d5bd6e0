/** Carries calls from a SQL node to the regions, and takes times from the cluster's clock. */
package dev.quarry.hbase.calls;
