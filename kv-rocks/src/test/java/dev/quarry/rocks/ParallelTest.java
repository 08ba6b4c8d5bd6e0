package dev.quarry.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.kv.Parallel;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  private final List<Integer> parts = IntStream.range(0, 100).boxed().toList();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  private int negate(int part) {
    threads.add(Thread.currentThread());
    return -part;
  }

  @Test
  void resultsKeepTheirOrderAndNoThreadIsLeft() {
    assertThat(Parallel.map(parts, this::negate)).isEqualTo(parts.stream().map(i -> -i).toList());
    assertThatThrownBy(() -> Parallel.map(parts, part -> 1 / negate(part - 50)))
        .isInstanceOf(ArithmeticException.class);
    threads.remove(Thread.currentThread());
    assertThat(threads).noneMatch(Thread::isAlive);
  }
}
