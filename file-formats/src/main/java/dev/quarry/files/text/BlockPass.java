package dev.quarry.files.text;

import dev.quarry.files.Crew;
import dev.quarry.types.memory.Reservation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works through a file's blocks on all cores, and hands out the results in the file's order. It
 * goes in rounds, so no thread waits for a slow consumer, and the fault that it reports is the
 * file's first.
 */
final class BlockPass<T extends BlockPass.Work> implements AutoCloseable {
  /** Small enough for a block's bytes, characters and values to stay in a core's cache. */
  static final int BLOCK_BYTES = 128 << 10;

  private static final int BLOCKS_PER_LANE = 16;

  /**
   * The blocks of a round take at most this share of the memory budget; their values take a few
   * times more.
   */
  private static final int BUDGET_SHARE = 32;

  /** What is made of one block. It is reused for others. */
  interface Work {
    void take(Block block);

    long retainedBytes();
  }

  private final class Slot {
    final T work = works.get();
    long offset;
    @Nullable Exception failure;
  }

  private final TextLayout layout;
  private final Crew crew;
  private final int blockBytes;
  private final Supplier<T> works;
  private final BlockReader reader;
  private final Block[] blocks;
  private final List<Slot> slots = new ArrayList<>();
  private final Reservation memory;
  private int slotsPerRound = 1;
  private int filled;
  private int handedOut;
  private long bytesLeft;

  BlockPass(TextLayout layout, int blockBytes, Crew crew, Supplier<T> works) throws IOException {
    this.layout = layout;
    this.blockBytes = blockBytes;
    this.crew = crew;
    this.works = works;
    memory = new Reservation(crew.memory());
    blocks = new Block[crew.size()];
    Arrays.setAll(blocks, lane -> new Block());
    reader = new BlockReader(layout.file(), layout.skippedLines(), layout.syntax());
  }

  /** The next block's result, valid until the next call, or null at the end. */
  @Nullable T next() {
    if (handedOut == filled) {
      if (!reader.hasNext()) {
        return null;
      }
      runRound();
    }
    Slot slot = slots.get(handedOut++);
    if (slot.failure instanceof BadRow fault) {
      throw layout.file().error(fault, slot.offset, layout.names());
    } else if (slot.failure instanceof IOException cause) {
      throw layout.file().error(cause);
    }
    return slot.work;
  }

  private void runRound() {
    filled = 0;
    handedOut = 0;
    bytesLeft =
        Math.min((long) slotsPerRound * blockBytes, crew.memory().limit() / BUDGET_SHARE + 1);
    crew.runAll(Math.min(blocks.length, slotsPerRound), lane -> work(blocks[lane]));
    // Rounds start short, for a LIMIT above.
    slotsPerRound = Math.min(4 * slotsPerRound, BLOCKS_PER_LANE * blocks.length);
    memory.cover(
        slots.stream().mapToLong(slot -> slot.work.retainedBytes()).sum()
            + Arrays.stream(blocks).mapToLong(Block::retainedBytes).sum());
    if (bytesLeft < -blockBytes) {
      // A long record has left large buffers behind.
      slots.subList(filled, slots.size()).clear();
    }
  }

  private void work(Block block) {
    for (Slot slot = claim(block); slot != null; slot = claim(block)) {
      try {
        slot.work.take(block);
      } catch (BadRow fault) {
        slot.failure = fault;
      }
    }
  }

  private synchronized @Nullable Slot claim(Block block) {
    if (bytesLeft <= 0 || !reader.hasNext()) {
      return null;
    }
    if (filled == slots.size()) {
      slots.add(new Slot());
    }
    Slot slot = slots.get(filled++);
    try {
      reader.next(block, blockBytes);
    } catch (BadRow | IOException failure) {
      slot.failure = failure;
    }
    slot.offset = block.offset;
    bytesLeft -= block.length;
    return slot.failure == null ? slot : null;
  }

  @Override
  public void close() {
    memory.release();
    try {
      reader.close();
    } catch (IOException e) {
      throw layout.file().error(e);
    }
  }
}
