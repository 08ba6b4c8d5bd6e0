package dev.quarry.cluster;

/** Where HBase keeps its files. */
public enum Storage {
  /** On three data nodes. The master has a standby. */
  HDFS,
  /** In a plain directory, with one master. It starts sooner, and is only for tests. */
  LOCAL_FILES
}
