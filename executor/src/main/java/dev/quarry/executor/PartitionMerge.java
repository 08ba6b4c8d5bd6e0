package dev.quarry.executor;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Keys;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads each partition in the order of an index, and merges their rows. */
final class PartitionMerge implements Operator {
  private final Supplier<List<Partition>> partitions;
  private final Function<Partition, Operator> scanOf;
  private final boolean locks;

  /**
   * The leading parts of the index's order that the scan reads, which include all that anyone
   * relies on.
   */
  private final List<IndexPart> parts = new ArrayList<>();

  private final int[] positions;

  private final Map<Integer, Lane> lanesById = new HashMap<>();
  private final List<Lane> opened = new ArrayList<>();

  /**
   * Those whose row has been passed on. They move only once another is wanted, so as to lock no
   * more than they must.
   */
  private final List<Lane> spent = new ArrayList<>();

  private final PriorityQueue<Lane> waiting;
  private final ColumnChunk output;

  private final class Lane {
    final Operator scan;
    final ByteBuilder key = new ByteBuilder();
    @Nullable Chunk chunk;
    int row;

    Lane(Operator scan) {
      this.scan = scan;
    }

    boolean advance(int wanted) {
      if (chunk == null || ++row == chunk.size()) {
        chunk = scan.next(wanted);
        row = 0;
      }
      key.clear();
      for (int i = 0; chunk != null && i < positions.length; i++) {
        KeyCodec.append(parts.get(i), chunk.column(positions[i]), row, key);
      }
      return chunk != null;
    }
  }

  PartitionMerge(
      TableScan scan, Supplier<List<Partition>> partitions, Function<Partition, Operator> scanOf) {
    this.partitions = partitions;
    this.scanOf = scanOf;
    locks = scan.locking().mode() != Locking.Mode.NONE;
    Stream.concat(scan.index().parts().stream(), scan.table().clusteredKey().parts().stream())
        .takeWhile(part -> scan.columns().contains(part.column()))
        .forEach(parts::add);
    positions = parts.stream().mapToInt(part -> scan.columns().indexOf(part.column())).toArray();
    Comparator<Lane> forward =
        (left, right) ->
            Keys.compare(left.key.data(), left.key.length(), right.key.data(), right.key.length());
    waiting =
        new PriorityQueue<>(
            scan.order() == TableScan.Order.BACKWARD ? forward.reversed() : forward);
    output = new ColumnChunk(Scope.typesOf(scan.output()));
  }

  @Override
  public void open() {
    close();
    for (Partition partition : partitions.get()) {
      Lane lane =
          lanesById.computeIfAbsent(partition.id(), id -> new Lane(scanOf.apply(partition)));
      lane.chunk = null;
      opened.add(lane);
      lane.scan.open();
    }
    spent.addAll(opened);
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    if (opened.size() == 1) {
      return opened.get(0).scan.next(wanted);
    }
    int share = locks ? 1 : Math.max(1, wanted / Math.max(1, opened.size()));
    output.clear();
    while (output.size() < (locks ? 1 : wanted)) {
      for (Lane lane : spent) {
        if (lane.advance(share)) {
          waiting.add(lane);
        }
      }
      spent.clear();
      Lane first = waiting.poll();
      if (first == null) {
        break;
      }
      output.appendRow(requireNonNull(first.chunk), first.row);
      spent.add(first);
    }
    return output.size() == 0 ? null : output;
  }

  @Override
  public void close() {
    opened.forEach(lane -> lane.scan.close());
    opened.clear();
    spent.clear();
    waiting.clear();
  }
}
