package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What CREATE TABLE or ALTER TABLE says of partitions. A statement has at most one. */
public sealed interface PartitionClause {
  /** Stands among a partition's values for the word MAXVALUE. */
  Expr MAXVALUE = new Expr.Operation("maxvalue");

  /**
   * PARTITION BY.
   *
   * @param method its words, joined by underscores, as in RANGE_COLUMNS or LINEAR_KEY
   * @param oldHash whether KEY has ALGORITHM = 1
   * @param expression null if it lists columns
   * @param count zero if PARTITIONS is not written
   */
  record By(
      String method,
      boolean oldHash,
      @Nullable Expr expression,
      List<String> columns,
      long count,
      List<Definition> partitions)
      implements PartitionClause {}

  /** REMOVE PARTITIONING. */
  record Remove() implements PartitionClause {}

  /** ADD PARTITION, with a count or with definitions. */
  record Add(long count, List<Definition> partitions) implements PartitionClause {}

  /** DROP PARTITION. */
  record Drop(List<String> names) implements PartitionClause {}

  /** TRUNCATE PARTITION. No names stand for ALL. */
  record Truncate(List<String> names) implements PartitionClause {}

  /** REBUILD PARTITION. No names stand for ALL. */
  record Rebuild(List<String> names) implements PartitionClause {}

  /** COALESCE PARTITION. */
  record Coalesce(long count) implements PartitionClause {}

  /** REORGANIZE PARTITION. */
  record Reorganize(List<String> names, List<Definition> partitions) implements PartitionClause {}

  /**
   * One partition.
   *
   * @param values a row for LESS THAN, and any number for IN
   * @param hints MAX_ROWS and MIN_ROWS, as SHOW CREATE TABLE prints them
   */
  record Definition(
      String name, Form form, List<List<Expr>> values, String comment, String hints) {}

  /** What follows VALUES. */
  enum Form {
    NONE,
    LESS_THAN,
    IN
  }
}
