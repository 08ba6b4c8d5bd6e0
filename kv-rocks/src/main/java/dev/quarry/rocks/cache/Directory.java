package dev.quarry.rocks.cache;

import dev.quarry.kv.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One space's pages in key order, in two levels of arrays. It never changes: adding or removing a
 * page makes a new one, which shares all blocks but one.
 */
final class Directory {
  static final Directory EMPTY = new Directory(new Block[0]);

  private static final int MAX_BLOCK_PAGES = 256;

  /** Neighbouring pages, at least one. Their keys are listed apart, so a search touches no page. */
  private record Block(byte[][] lows, Page[] pages) {
    static Block of(List<Page> pages) {
      byte[][] lows = new byte[pages.size()][];
      Arrays.setAll(lows, i -> pages.get(i).low);
      return new Block(lows, pages.toArray(new Page[0]));
    }
  }

  private final Block[] blocks;
  private final byte[][] lows;

  private Directory(Block[] blocks) {
    this.blocks = blocks;
    lows = new byte[blocks.length][];
    Arrays.setAll(lows, i -> blocks[i].lows[0]);
  }

  /** The position of the last of some ascending keys that is not above a key, or -1. */
  private static int floor(byte[][] keys, byte[] key, int keyLength) {
    int low = 0;
    int high = keys.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (Keys.compare(keys[middle], keys[middle].length, key, keyLength) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  @Nullable Page holding(byte[] key, int keyLength) {
    int block = floor(lows, key, keyLength);
    if (block < 0) {
      return null;
    }
    Page page = blocks[block].pages[floor(blocks[block].lows, key, keyLength)];
    return page.endsAbove(key, keyLength) ? page : null;
  }

  /** The first page that starts above a key. */
  @Nullable Page above(byte[] key) {
    int block = floor(lows, key, key.length);
    if (block >= 0) {
      int next = floor(blocks[block].lows, key, key.length) + 1;
      if (next < blocks[block].pages.length) {
        return blocks[block].pages[next];
      }
    }
    return block + 1 < blocks.length ? blocks[block + 1].pages[0] : null;
  }

  boolean isEmpty() {
    return blocks.length == 0;
  }

  List<Page> pages() {
    return Stream.of(blocks).flatMap(block -> Stream.of(block.pages)).toList();
  }

  /** The page overlaps none that is here. */
  Directory with(Page page) {
    if (isEmpty()) {
      return new Directory(new Block[] {Block.of(List.of(page))});
    }
    int block = Math.max(0, floor(lows, page.low, page.low.length));
    List<Page> pages = new ArrayList<>(Arrays.asList(blocks[block].pages));
    pages.add(floor(blocks[block].lows, page.low, page.low.length) + 1, page);
    return replacing(block, pages);
  }

  Directory without(Page page) {
    int block = floor(lows, page.low, page.low.length);
    List<Page> pages = new ArrayList<>(Arrays.asList(blocks[block].pages));
    pages.remove(floor(blocks[block].lows, page.low, page.low.length));
    return replacing(block, pages);
  }

  private Directory replacing(int block, List<Page> pages) {
    List<Block> all = new ArrayList<>(Arrays.asList(blocks));
    all.remove(block);
    int half = pages.size() > MAX_BLOCK_PAGES ? pages.size() / 2 : 0;
    for (List<Page> part : List.of(pages.subList(half, pages.size()), pages.subList(0, half))) {
      if (!part.isEmpty()) {
        all.add(block, Block.of(part));
      }
    }
    return new Directory(all.toArray(new Block[0]));
  }
}
