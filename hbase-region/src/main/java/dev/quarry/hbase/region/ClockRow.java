package dev.quarry.hbase.region;

import dev.quarry.hbase.proto.Answer;
import dev.quarry.hbase.proto.ClockChange;
import dev.quarry.hbase.proto.ClockState;
import dev.quarry.hbase.wire.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.hbase.client.Put;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the cluster's times, and only to its members. Each is in the log before it is used, so
 * a server that has lost the region can give out none. Concurrent calls share one sync.
 */
final class ClockRow {
  private final Cells cells;
  private @Nullable ClockState state;

  ClockRow(Cells cells) {
    this.cells = cells;
  }

  void change(ClockChange change, Answer.Builder answer) {
    ClockState next = advance(change);
    if (next == null) {
      answer.setStatus(Answer.Status.EXPELLED);
      return;
    }
    cells.write(
        List.of(
            new Put(Layout.CLOCK.toByteArray())
                .addColumn(
                    Layout.OUTCOMES, Cells.NO_QUALIFIER, next.getTime(), next.toByteArray())));
    answer.setClock(
        change.getKind() == ClockChange.Kind.TICK ? next.toBuilder().clearOldest().build() : next);
  }

  /** Null if the node is no member, and would have to be. */
  private synchronized @Nullable ClockState advance(ClockChange change) {
    ClockState.Builder next = (state == null ? load() : state).toBuilder();
    next.setTime(next.getTime() + 2);
    long node = change.getNode();
    switch (change.getKind()) {
      case NUMBER_NODE -> next.setLastNode(next.getLastNode() + 1);
      case ADMIT -> next.putOldest(node, next.getTime());
      case EXPEL -> next.removeOldest(node);
      default -> {
        if (!next.containsOldest(node)) {
          return null;
        } else if (change.getKind() == ClockChange.Kind.REPORT_OLDEST) {
          next.putOldest(node, change.getOldest());
        }
      }
    }
    state = next.build();
    return state;
  }

  private ClockState load() {
    byte[] stored = cells.get(Layout.CLOCK, Layout.OUTCOMES, Cells.NO_QUALIFIER);
    try {
      return stored == null ? ClockState.getDefaultInstance() : ClockState.parseFrom(stored);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
