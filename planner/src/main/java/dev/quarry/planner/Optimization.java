package dev.quarry.planner;

/** Everything that may change how a statement runs but never its answer. Each can be turned off. */
public enum Optimization {
  CONSTANT_FOLDING,
  PREDICATE_PUSHDOWN,
  /** Copies conditions from one side of an equality to the other. */
  PREDICATE_INFERENCE,
  /** Takes common and implied conditions out of ORs. */
  OR_FACTORING,
  OUTER_JOIN_SIMPLIFICATION,
  COLUMN_PRUNING,
  PROJECTION_MERGING,
  DECORRELATION,
  /** Stops grouping by columns that the other keys determine. */
  GROUP_KEY_REDUCTION,
  /** Computes DISTINCT aggregates as two levels of grouping. */
  DISTINCT_AGGREGATE_SPLITTING,
  /** Groups one side of a join before the join. */
  AGGREGATE_PUSHDOWN,
  /** Reads MIN and MAX from the end of an index. */
  MIN_MAX_BY_INDEX,
  /** Reads an indexed, generated column in place of its expression. */
  INDEXED_EXPRESSIONS,
  JOIN_REORDERING,
  HASH_JOIN,
  INDEX_JOIN,
  /** Searches the sorted rows of one side for those that meet inequalities. */
  RANGE_JOIN,
  /** Computes a view or a common table expression once for all its uses, if that is cheaper. */
  SHARED_QUERIES,
  /** Reads only the ranges of an index that conditions allow. */
  INDEX_RANGES,
  /** Reads each branch of an OR through an index of its own. */
  INDEX_UNION,
  /** Takes the order of rows from an index, for ORDER BY and GROUP BY. */
  INDEX_ORDER,
  /** Groups by the first column of a large table's key without hashing. */
  PARALLEL_STREAM_AGGREGATION,
  /** Seeks from group to group in an index, for DISTINCT, MIN and MAX. */
  LOOSE_INDEX_SCAN,
  TOP_N,
  /** Runs filters, partial aggregates and limits in the coprocessor. */
  PUSHDOWN,
  /** Hands fragments to the coprocessor as they are, and not in their protobuf form. */
  DIRECT_REQUESTS,
  COLUMN_COPY,
  /** Keeps segments of small tables that are scanned and not written. */
  QUIET_TABLES,
  PARALLELISM,
  RUNTIME_FILTERS,
  PLAN_CACHE
}
