package dev.quarry.engine.insight;

import org.jspecify.annotations.Nullable;

/**
 * What a running statement has done so far.
 *
 * @param stage null unless it is in a part that has a name, such as an index build
 * @param done rows, or in a backup bytes
 * @param total an estimate of what {@code done} will come to, or zero if there is none
 */
public record Work(
    @Nullable String stage, long done, long total, long rowsRead, long memory, long milliseconds) {
  public static final Work NONE = new Work(null, 0, 0, 0, 0, 0);
}
