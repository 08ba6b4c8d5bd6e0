/**
 * The operators of INSERT, UPDATE, DELETE and LOAD DATA, and the one writer that keeps rows,
 * indexes and constraints in step for all of them.
 *
 * <p>A write operator returns no rows: its first {@code next} does all the work, and leaves the
 * counts in the session's {@link dev.quarry.executor.write.WriteContext}. When it fails, the caller
 * rolls the statement back.
 */
package dev.quarry.executor.write;
