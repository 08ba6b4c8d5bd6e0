package dev.quarry.rocks.cache;

import static java.util.Objects.requireNonNull;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Keys;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one store, within a budget. Readers take no lock. Every other method is for one
 * thread at a time, the one that may write the store.
 */
public final class PageCache {
  private static final int MAX_PAGE_ENTRIES = 128;

  /** A page with more is evicted, so that scans do not keep stepping over them. */
  private static final int MAX_PAGE_DELETIONS = 32;

  // A load costs as much as ten misses, so only one miss in so many leads to one. Once the cache is
  // full that is rare enough to cost little when nothing is hot, and still soon finds what is.
  private static final int MISSES_PER_LOAD = 3;
  private static final int MISSES_AFTER_FAILURE = 16;
  private static final int MISSES_PER_LOAD_WHEN_FULL = 128;

  private final long capacity;
  private final Map<Integer, Directory> spaces = new ConcurrentHashMap<>();

  /** In the order in which eviction looks at them. */
  private final Set<Page> pages = new LinkedHashSet<>();

  private long retainedBytes;

  /** The pages hold every write up to this version. */
  private volatile long version;

  /** Readers count it down without a lock. */
  private int missesUntilLoad;

  private volatile @Nullable PageLoad loading;

  public PageCache(long capacity) {
    this.capacity = capacity;
  }

  /** Whether the pages can serve a snapshot. One that is taken during a write may be too new. */
  public boolean hasReached(long snapshotVersion) {
    return snapshotVersion <= version;
  }

  public @Nullable Page find(byte[] key, int keyLength) {
    return directory(key).holding(key, keyLength);
  }

  private Directory directory(byte[] key) {
    return spaces.getOrDefault(Keys.space(key), Directory.EMPTY);
  }

  /** Whether a reader that has found no page should load one. */
  public boolean countMiss() {
    return --missesUntilLoad < 0 && loading == null;
  }

  /** Starts on a page from a key on. Null if someone else has been faster. */
  public @Nullable PageLoad beginLoad(byte[] low) {
    if (loading != null || find(low, low.length) != null) {
      return null;
    }
    Page next = directory(low).above(low);
    PageLoad load =
        new PageLoad(low, next != null ? next.low : KeyRange.ofSpace(Keys.space(low)).high());
    loading = load;
    return load;
  }

  /** Gives up a load that has not been finished. Any thread may call it. */
  public void abandon(PageLoad load) {
    if (loading == load) {
      pauseLoading(MISSES_AFTER_FAILURE);
      loading = null;
    }
  }

  private void pauseLoading(int missesWithRoom) {
    int misses =
        retainedBytes > capacity - capacity / 16 ? MISSES_PER_LOAD_WHEN_FULL : missesWithRoom;
    // At random, so that loads do not fall into step with a cycle of statements.
    missesUntilLoad = ThreadLocalRandom.current().nextInt(2 * misses);
  }

  /** Makes a page of as much as no write has touched since the load began. */
  public void finishLoad(PageLoad load) {
    byte[] high = load.validEnd();
    if (Arrays.compareUnsigned(load.low, high) < 0) {
      Listing entries = load.entriesBelow(high);
      Page next = directory(load.low).above(load.low);
      if (next != null
          && Arrays.equals(next.low, high)
          && requireNonNull(next.entries).size() < MAX_PAGE_ENTRIES / 2) {
        entries = entries.followedBy(requireNonNull(next.entries));
        high = next.high;
        remove(next);
        load.joined = true;
      }
      add(new Page(load.low, high, version, entries));
    }
    pauseLoading(MISSES_PER_LOAD);
    loading = null;
    evict();
  }

  /** Takes in one write of a commit that has given the store that version. */
  public void write(long newVersion, Entries.Kind kind, Bytes key, Bytes value) {
    Page page = pageToChange(key);
    if (page == null) {
      return;
    }
    retainedBytes -= page.retainedBytes;
    int size = page.put(key, Entries.of(newVersion, kind, key, value));
    retainedBytes += page.retainedBytes;
    if (page.deletions > MAX_PAGE_DELETIONS || page.deletions == size) {
      remove(page);
    } else if (size > MAX_PAGE_ENTRIES && page.used) {
      split(page);
    } else if (size > MAX_PAGE_ENTRIES) {
      // It has filled up unread, as under a load, whose every row would otherwise be cached.
      remove(page);
    }
  }

  /** Evicts the page of a key that has been written. */
  public void forget(Bytes key) {
    Page page = pageToChange(key);
    if (page != null) {
      remove(page);
    }
  }

  private @Nullable Page pageToChange(Bytes key) {
    PageLoad load = loading;
    if (load != null) {
      load.noteWrite(key);
    }
    return find(key.data(), key.length());
  }

  public void forgetSpace(int space) {
    PageLoad load = loading;
    if (load != null && Keys.space(load.low) == space) {
      load.noteWriteEverywhere();
    }
    spaces.getOrDefault(space, Directory.EMPTY).pages().forEach(this::release);
    spaces.remove(space);
  }

  public void forgetAll() {
    PageLoad load = loading;
    if (load != null) {
      load.noteWriteEverywhere();
    }
    spaces.keySet().forEach(this::forgetSpace);
  }

  /** Says that the pages have taken in all writes up to a version. */
  public void advanceTo(long newVersion) {
    version = newVersion;
    evict();
  }

  private void split(Page page) {
    Listing entries = requireNonNull(page.entries);
    int half = entries.size() / 2;
    byte[] middle = Entries.key(entries.get(half));
    remove(page);
    Page upper = new Page(middle, page.high, page.floor, entries.part(half, entries.size()));
    upper.used = false;
    add(new Page(page.low, middle, page.floor, entries.part(0, half)));
    add(upper);
  }

  /** A page that has been read since the last round gets another. */
  private void evict() {
    for (int chances = pages.size(); retainedBytes > capacity && !pages.isEmpty(); chances--) {
      Page oldest = pages.iterator().next();
      if (oldest.used && chances > 0) {
        oldest.used = false;
        pages.remove(oldest);
        pages.add(oldest);
      } else {
        remove(oldest);
      }
    }
  }

  private void add(Page page) {
    pages.add(page);
    retainedBytes += page.retainedBytes;
    spaces.put(Keys.space(page.low), directory(page.low).with(page));
  }

  private void remove(Page page) {
    release(page);
    Directory rest = directory(page.low).without(page);
    spaces.compute(Keys.space(page.low), (space, old) -> rest.isEmpty() ? null : rest);
  }

  private void release(Page page) {
    page.entries = null;
    pages.remove(page);
    retainedBytes -= page.retainedBytes;
  }
}
