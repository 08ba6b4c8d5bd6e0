package dev.quarry.engine.insight;

import dev.quarry.kv.LockWait;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cycle of waits for row locks. The first party's transaction was rolled back. */
public record Deadlock(Instant time, List<Party> parties) {
  /** A connection in the cycle, and the statement that was waiting. */
  public record Party(LockWait lockWait, String user, @Nullable String statement) {}
}
