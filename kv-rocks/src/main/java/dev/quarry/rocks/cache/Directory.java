package dev.quarry.rocks.cache;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Longs;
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
final class Directory implements Heads.Owner {
  static final Directory EMPTY = new Directory(new Block[0]);

  private static final int MAX_BLOCK_PAGES = 256;

  /** Neighbouring pages, at least one, and the heads of their lowest keys. */
  private static final class Block implements Heads.Owner {
    final Page[] pages;
    final long[] heads;

    Block(Page[] pages, long[] heads) {
      this.pages = pages;
      this.heads = heads;
    }

    @Override
    public int compareKey(int position, byte[] key, int keyLength) {
      byte[] low = pages[position].low;
      return Keys.compare(low, low.length, key, keyLength);
    }

    int floor(byte[] key, int keyLength) {
      return floorOf(Heads.search(heads, this, key, keyLength));
    }

    Block part(int from, int to) {
      return new Block(Arrays.copyOfRange(pages, from, to), Arrays.copyOfRange(heads, from, to));
    }

    Block followedBy(Block next) {
      return new Block(
          ObjectArrays.concat(pages, next.pages, Page.class), Longs.concat(heads, next.heads));
    }

    Block from(int start) {
      return part(start, pages.length);
    }
  }

  private final Block[] blocks;
  private final long[] heads;

  private Directory(Block[] blocks) {
    this.blocks = blocks;
    heads = new long[blocks.length];
    Arrays.setAll(heads, i -> blocks[i].heads[0]);
  }

  @Override
  public int compareKey(int position, byte[] key, int keyLength) {
    return blocks[position].compareKey(0, key, keyLength);
  }

  /** Turns the result of a search into the last position that is not above the key, or -1. */
  private static int floorOf(int found) {
    return found >= 0 ? found : -found - 2;
  }

  private int blockOf(byte[] key, int keyLength) {
    return floorOf(Heads.search(heads, this, key, keyLength));
  }

  @Nullable Page holding(byte[] key, int keyLength) {
    int block = blockOf(key, keyLength);
    if (block < 0) {
      return null;
    }
    Page page = blocks[block].pages[blocks[block].floor(key, keyLength)];
    return page.endsAbove(key, keyLength) ? page : null;
  }

  /** The first page that starts above a key. */
  @Nullable Page above(byte[] key) {
    int block = blockOf(key, key.length);
    if (block >= 0) {
      int next = blocks[block].floor(key, key.length) + 1;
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
    Block added = new Block(new Page[] {page}, new long[] {Heads.of(page.low, 0, page.low.length)});
    if (isEmpty()) {
      return new Directory(new Block[] {added});
    }
    int block = Math.max(0, blockOf(page.low, page.low.length));
    Block old = blocks[block];
    int at = old.floor(page.low, page.low.length) + 1;
    return replacing(block, old.part(0, at).followedBy(added).followedBy(old.from(at)));
  }

  Directory without(Page page) {
    int block = blockOf(page.low, page.low.length);
    Block old = blocks[block];
    int at = old.floor(page.low, page.low.length);
    return replacing(block, old.part(0, at).followedBy(old.from(at + 1)));
  }

  private Directory replacing(int position, Block block) {
    List<Block> all = new ArrayList<>(Arrays.asList(blocks));
    int size = block.pages.length;
    if (size == 0) {
      all.remove(position);
    } else if (size <= MAX_BLOCK_PAGES) {
      all.set(position, block);
    } else {
      all.set(position, block.from(size / 2));
      all.add(position, block.part(0, size / 2));
    }
    return new Directory(all.toArray(new Block[0]));
  }
}
