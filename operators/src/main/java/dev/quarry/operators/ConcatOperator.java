package dev.quarry.operators;

import dev.quarry.types.vector.Chunk;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of each input in turn. */
public final class ConcatOperator implements Operator {
  private final List<Operator> inputs;
  private int current;

  public ConcatOperator(List<Operator> inputs) {
    this.inputs = inputs;
  }

  @Override
  public void open() {
    current = 0;
    inputs.forEach(Operator::open);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    for (; current < inputs.size(); current++) {
      Chunk chunk = inputs.get(current).next(wanted);
      if (chunk != null) {
        return chunk;
      }
    }
    return null;
  }

  @Override
  public void close() {
    inputs.forEach(Operator::close);
  }

  /** As many lanes as the widest input has, each reading its lane of every input in turn. */
  public static List<Operator> ofLanes(List<List<Operator>> inputs) {
    return IntStream.range(0, inputs.stream().mapToInt(List::size).max().orElseThrow())
        .<Operator>mapToObj(
            lane ->
                new ConcatOperator(
                    inputs.stream()
                        .filter(input -> lane < input.size())
                        .map(input -> input.get(lane))
                        .toList()))
        .toList();
  }
}
