package dev.quarry.operators.exchange;

import dev.quarry.expression.Expression;
import dev.quarry.expression.eval.Scope;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.operators.spill.Partitions;
import dev.quarry.operators.spill.StoreScan;
import dev.quarry.operators.spill.Workspace;
import dev.quarry.types.vector.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Divides rows by the hash of their keys, and runs an operator on each partition by itself. Equal
 * keys meet, lanes share the partitions out, and one partition's state fits the cache. A partition
 * that is too large for memory is divided again.
 */
public final class Repartition {
  private final List<Operator> inputs;
  private final List<Expression> keys;
  private final UnaryOperator<Operator> perPartition;
  private final int level;
  private final Scope scope;
  private final Resources resources;
  private final List<Partitions> dealt = new ArrayList<>();
  private final AtomicInteger taken = new AtomicInteger();
  private int partitionCount;

  private Repartition(
      List<Operator> inputs,
      List<Expression> keys,
      UnaryOperator<Operator> perPartition,
      int level,
      Scope scope,
      Resources resources) {
    this.inputs = inputs;
    this.keys = keys;
    this.perPartition = perPartition;
    this.level = level;
    this.scope = scope;
    this.resources = resources;
    inputs.forEach(input -> dealt.add(new Partitions(keys, level, scope, resources)));
  }

  /**
   * As many lanes as there are inputs.
   *
   * @param perPartition makes the operator that reads a partition, which runs on one thread
   */
  public static List<Operator> of(
      List<Operator> inputs,
      List<Expression> keys,
      UnaryOperator<Operator> perPartition,
      Scope scope,
      Resources resources) {
    Repartition exchange = new Repartition(inputs, keys, perPartition, 0, scope, resources);
    List<Operator> lanes = new ArrayList<>();
    while (lanes.size() < inputs.size()) {
      lanes.add(exchange.new Lane(lanes.size()));
    }
    return lanes;
  }

  private void deal() {
    inputs.forEach(Operator::open);
    resources
        .workers()
        .runAll(inputs.size(), scope.context(), lane -> dealt.get(lane).addAll(inputs.get(lane)));
    inputs.forEach(Operator::close);
    partitionCount = 1;
    if (dealt.stream().anyMatch(Partitions::isDivided)) {
      dealt.forEach(Partitions::divide);
      partitionCount = Partitions.COUNT;
    }
    taken.set(0);
  }

  private final class Lane implements Operator {
    private final int number;
    private final StoreScan partition = new StoreScan(List.of());
    private final Operator direct = perPartition.apply(partition);
    private @Nullable Operator running;

    Lane(int number) {
      this.number = number;
    }

    @Override
    public void open() {
      if (number == 0) {
        deal();
      }
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      while (true) {
        Chunk chunk = running == null ? null : running.next(wanted);
        if (chunk != null) {
          return chunk;
        }
        stop();
        int next = taken.get() < partitionCount ? taken.getAndIncrement() : partitionCount;
        if (next >= partitionCount) {
          return null;
        }
        partition.setStores(Partitions.storesOf(next, dealt));
        if (partition.rows() > 0) {
          running =
              needsDividing()
                  ? new Repartition(
                      List.of(partition), keys, perPartition, level + 1, scope, resources)
                  .new Lane(0)
                  : direct;
          running.open();
        }
      }
    }

    private boolean needsDividing() {
      return partitionCount > 1
          && level + 1 < Partitions.LEVELS
          && !Workspace.isSmallEnough(partition.bytes(), partition.rows(), resources)
          && !holdsAllRows();
    }

    /** Then they very likely have one key. */
    private boolean holdsAllRows() {
      return inputs.get(0) instanceof StoreScan whole && whole.rows() == partition.rows();
    }

    private void stop() {
      if (running != null) {
        running.close();
        running = null;
      }
      partition.discard();
    }

    @Override
    public void close() {
      stop();
      inputs.get(number).close();
      dealt.get(number).release();
    }
  }
}
