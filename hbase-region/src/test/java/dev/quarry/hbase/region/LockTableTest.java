package dev.quarry.hbase.region;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.quarry.hbase.wire.LockMemory;
import dev.quarry.hbase.wire.Spans;
import java.util.List;
import org.junit.jupiter.api.Test;

class LockTableTest {
  private static final ByteString KEY = ByteString.copyFromUtf8("key");

  private final LockMemory memory = new LockMemory(3 << 20);
  private final LockTable locks = new LockTable(memory);

  private static int fill(LockTable table, long transaction) {
    int count = 0;
    while (table.hasRoomFor(transaction) && count < 1_000) {
      table.grant(transaction, ByteString.copyFromUtf8("k".repeat(10_000) + count++), false);
    }
    return count;
  }

  @Test
  void regionsShareTheirServersMemoryAndGiveItBack() {
    LockTable neighbour = new LockTable(memory);
    int most = fill(neighbour, 1);
    assertThat(most).isBetween(300, 310);
    assertThat(fill(locks, 2)).isBetween(100, 105);

    neighbour.close();
    locks.release(locks.allHolds());
    assertThat(fill(locks, 3)).isEqualTo(most);
  }

  @Test
  void aRepeatedPrewriteDoesNotHideItsCommitFromReaders() {
    locks.noteTime(10);
    locks.grant(1, KEY, true);
    locks.notePrewrite(1, KEY);
    // It commits at 12 in another region, and then a delayed copy of the call arrives.
    locks.noteTime(20);
    locks.notePrewrite(1, KEY);

    assertThat(locks.admitRead(Spans.point(KEY), 14, List.of())).hasSize(1);
    assertThat(locks.admitRead(Spans.point(KEY), 10, List.of())).isEmpty();
  }
}
