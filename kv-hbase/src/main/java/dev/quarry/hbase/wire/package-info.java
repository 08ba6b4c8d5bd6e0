/** What SQL nodes and region servers agree on: the table's layout, and spans of keys. */
package dev.quarry.hbase.wire;
