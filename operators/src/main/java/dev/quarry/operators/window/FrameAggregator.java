package dev.quarry.operators.window;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.aggregate.Accumulator;
import dev.quarry.expression.aggregate.AggregateCall;
import dev.quarry.expression.aggregate.AggregateFunction;
import dev.quarry.expression.eval.Scope;
import dev.quarry.expression.window.Frame;
import dev.quarry.operators.spill.RowStore;
import dev.quarry.types.SqlType;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.memory.Reservation;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over each row's frame. A frame that only grows is carried on from the last row's.
 * Frames that slide are aggregated a page at a time, each as a group, and a long one is put
 * together from the partial states of a tree of blocks, in logarithmic time.
 */
final class FrameAggregator {
  private static final int FAN_OUT = 16;

  private final AggregateCall call;
  private final WindowRows rows;
  private final EvaluationContext context;
  private final Reservation reservation;
  private final boolean slides;
  private final Accumulator frames;

  /** The rows near the frames' starts, and those near their ends. */
  private final Feed head;

  private final Feed tail;

  /** The states of each full block of rows, then of each full block of those, and so on. */
  private final List<Feed> levels = new ArrayList<>();

  private long levelBytes;

  /** The rows that the one growing frame holds. */
  private long start = -1;

  private long end;

  FrameAggregator(
      AggregateCall call,
      Frame frame,
      WindowRows rows,
      EvaluationContext context,
      MemoryBudget memory) {
    this.call = call;
    this.rows = rows;
    this.context = context;
    reservation = new Reservation(memory);
    // The states of a percentile are as large as its rows, so blocks would save nothing.
    slides =
        call.isSplittable()
            && call.function() != AggregateFunction.PERCENTILE_CONT
            && frame.start().side() != Frame.Side.UNBOUNDED;
    frames = call.newAccumulator(context);
    head = new Feed(frames, null);
    tail = new Feed(frames, null);
  }

  /** Appends the value for each row of the current page. */
  void append(long[] starts, long[] ends, Vector result) {
    if (slides) {
      appendSliding(starts, ends, result);
    } else {
      appendGrowing(starts, ends, result);
    }
  }

  private void appendGrowing(long[] starts, long[] ends, Vector result) {
    frames.grow(1);
    for (int i = 0; i < rows.count; i++) {
      if (i > 0 && starts[i] == starts[i - 1] && ends[i] == ends[i - 1]) {
        result.append(result, i - 1);
        continue;
      }
      if (starts[i] != start || ends[i] < end) {
        frames.clear(1);
        start = starts[i];
        end = start;
      }
      if (ends[i] > end) {
        head.add(end, ends[i], 0);
        head.flush();
        end = ends[i];
      }
      frames.appendResult(0, 1, result);
    }
    reservation.cover(frames.retainedBytes());
  }

  private void appendSliding(long[] starts, long[] ends, Vector result) {
    frames.grow(rows.count);
    for (int i = 0; i < rows.count; i++) {
      add(0, starts[i], ends[i], i);
    }
    head.flush();
    tail.flush();
    levels.forEach(Feed::flush);
    frames.appendResult(0, rows.count, result);
    frames.clear(rows.count);
  }

  /** Takes in some entries of a level: the whole blocks among them from the level above. */
  private void add(int level, long first, long last, int group) {
    Feed before = level == 0 ? head : levels.get(level - 1);
    if (last - first < 2 * FAN_OUT) {
      before.add(first, last, group);
      return;
    }
    if (level == levels.size()) {
      buildLevelAbove(level);
    }
    long firstBlock = (first + FAN_OUT - 1) / FAN_OUT;
    before.add(first, firstBlock * FAN_OUT, group);
    add(level + 1, firstBlock, last / FAN_OUT, group);
    (level == 0 ? tail : before).add(last / FAN_OUT * FAN_OUT, last, group);
  }

  private void buildLevelAbove(int level) {
    ColumnChunk below = level == 0 ? null : requireNonNull(levels.get(level - 1).states);
    long blocks = (below == null ? rows.store.size() : below.size()) / FAN_OUT;
    Vector[] states = call.stateTypes().stream().map(Vector::of).toArray(Vector[]::new);
    ColumnChunk above = new ColumnChunk(Math.toIntExact(blocks), states);
    Accumulator byBlock = call.newAccumulator(context);
    Feed feed = new Feed(byBlock, below);
    for (long first = 0; first < blocks; first += Chunk.CAPACITY) {
      int count = (int) Math.min(Chunk.CAPACITY, blocks - first);
      byBlock.grow(count);
      for (int block = 0; block < count; block++) {
        feed.add((first + block) * FAN_OUT, (first + block + 1) * FAN_OUT, block);
      }
      feed.flush();
      byBlock.appendState(0, count, states);
      byBlock.clear(count);
      reservation.cover(levelBytes + above.retainedBytes());
    }
    levelBytes += above.retainedBytes();
    levels.add(new Feed(frames, above));
  }

  void release() {
    reservation.release();
  }

  /** Collects entries with their groups, and hands them to an accumulator a batch at a time. */
  private final class Feed {
    /** Null if the entries are the window's rows. */
    final @Nullable ColumnChunk states;

    private final Accumulator target;
    private final RowStore.Cursor cursor = rows.store.newCursor();
    private final int[] columns;
    private final Vector[] gathered;
    private int[] positions = {};
    private int[] groups = {};
    private int count;

    /** The entries that a batch can hold: a page of rows, or all states. */
    private long sourceStart;

    private long sourceEnd;

    Feed(Accumulator target, @Nullable ColumnChunk states) {
      this.target = target;
      this.states = states;
      List<SqlType> types = states == null ? Scope.typesOf(call.arguments()) : call.stateTypes();
      gathered = types.stream().map(Vector::of).toArray(Vector[]::new);
      columns =
          states == null
              ? call.arguments().stream().mapToInt(rows::columnOf).toArray()
              : IntStream.range(0, types.size()).toArray();
      sourceEnd = states == null ? 0 : states.size();
    }

    void add(long first, long last, int group) {
      for (long entry = first; entry < last; ) {
        if (entry < sourceStart || entry >= sourceEnd) {
          flush();
          sourceStart = entry - cursor.moveTo(entry);
          sourceEnd = sourceStart + cursor.page().size();
        }
        int taken = (int) (Math.min(last, sourceEnd) - entry);
        positions = Capacities.atLeast(positions, count + taken);
        groups = Capacities.atLeast(groups, count + taken);
        for (int i = 0, position = (int) (entry - sourceStart); i < taken; i++) {
          positions[count + i] = position + i;
          groups[count + i] = group;
        }
        count += taken;
        entry += taken;
        if (count >= Chunk.CAPACITY) {
          context.checkCancelled();
          flush();
          if (!slides) {
            reservation.cover(target.retainedBytes());
          }
        }
      }
    }

    void flush() {
      if (count == 0) {
        return;
      }
      Chunk source = states == null ? cursor.page() : states;
      for (int i = 0; i < gathered.length; i++) {
        gathered[i].gather(source.column(columns[i]), positions, count);
      }
      if (states == null) {
        target.add(gathered, groups, count);
      } else {
        target.merge(gathered, groups, count);
      }
      count = 0;
    }
  }
}
