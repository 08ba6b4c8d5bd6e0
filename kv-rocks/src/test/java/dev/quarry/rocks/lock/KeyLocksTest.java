package dev.quarry.rocks.lock;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeyLocksTest {
  @Test
  void actsAsASortedMap() {
    Random random = new Random(7);
    KeyLocks locks = new KeyLocks();
    NavigableMap<Key, KeyLock> model = new TreeMap<>();
    int highest = 0;
    for (int step = 0; step < 100_000; step++) {
      // Long stretches without a lock in between let the list grow and be swept.
      boolean onlyAppends = step / 2000 % 2 == 0;
      boolean appends = random.nextInt(3) == 0;
      Key key =
          new Key(
              Ints.toByteArray(appends ? ++highest : Math.max(0, highest - random.nextInt(20))));
      KeyLock found = locks.get(key);
      assertThat(found).isSameAs(model.get(key));
      if (found != null) {
        locks.remove(model.remove(key));
      } else if (appends || !onlyAppends) {
        model.put(key, new KeyLock(key));
        locks.add(model.get(key));
      }
      if (step % 7001 == 0) {
        assertThat(List.copyOf(locks.sorted().values())).isEqualTo(List.copyOf(model.values()));
      }
    }
  }
}
