package dev.quarry.engine;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gives. It is valid until its session starts another.
 *
 * <p>A query has not ended, and may still fail, until {@link #next} has returned null or the result
 * has been closed. Any other statement has ended when its result is returned.
 */
public interface Result extends AutoCloseable {
  /** Empty unless the statement returns rows. A cached plan gives the same list every time. */
  List<ResultColumn> columns();

  /** The next rows, valid until the next call, or null at the end. */
  @Nullable Chunk next();

  long affectedRows();

  /** The rows that a write was given, whatever became of them. */
  long recordCount();

  /** The first id that the statement generated or stored, or zero. */
  long insertId();

  /** MySQL's summary of a write, such as "Rows matched: 1 Changed: 1 Warnings: 0", or empty. */
  String info();

  /**
   * Completes when what the statement has committed is on disk. The client must not hear that the
   * statement has ended before then. If it fails the outcome is unknown, and the connection must be
   * dropped.
   */
  CompletableFuture<Void> durable();

  /** Null unless it is a prepared CALL with markers for OUT parameters. */
  @Nullable Outputs outputs();

  /** Ends a query whose rows are not all wanted. */
  @Override
  void close();
}
