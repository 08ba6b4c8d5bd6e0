package dev.quarry.rocks;

import dev.quarry.kv.Bytes;
import dev.quarry.kv.Cursor;
import dev.quarry.rocks.cache.Entries;
import dev.quarry.rocks.cache.Listing;
import dev.quarry.rocks.cache.Page;
import dev.quarry.rocks.cache.PageCache;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads from the page cache where that can answer, and from RocksDB where it cannot. */
final class CachedCursor implements Cursor {

  private static final int PREFETCHED_ENTRIES = 16;

  private final Rocks rocks;
  private final PageCache cache;
  private final @Nullable Supplier<RocksSnapshot> snapshot;
  private final Supplier<Access> access;
  private final StoredCursor stored;
  private final Bytes key = new Bytes();
  private final Bytes value;

  // What is left of the range after the current page.
  private final Bytes low = new Bytes();
  private final Bytes high = new Bytes();

  private long version;
  private Listing entries = Listing.EMPTY;
  private int position;
  private int end;
  private int prefetchedUntil;

  @SuppressWarnings("UnusedVariable") // see Listing.prefetch
  private int prefetched;

  private Source source = Source.NONE;

  private enum Source {
    NONE,
    PAGES,
    ROCKS
  }

  /** See {@link StoredCursor}. */
  CachedCursor(Rocks rocks, @Nullable Supplier<RocksSnapshot> snapshot, Supplier<Access> access) {
    this.rocks = rocks;
    this.snapshot = snapshot;
    this.access = access;
    cache = rocks.writer.cache;
    stored = new StoredCursor(rocks, snapshot, access);
    value = stored.value();
  }

  /** Returns whether the pages can serve the read. */
  private boolean begin() {
    close();
    Access unused = access.get(); // a transaction notes by this that it has read
    version = snapshot == null ? Long.MAX_VALUE : snapshot.get().version();
    return snapshot == null || cache.hasReached(version);
  }

  @Override
  public boolean get(byte[] wanted, int keyLength) {
    return get(begin() ? pageOf(wanted, keyLength) : null, wanted, keyLength);
  }

  /** As {@link #get}, but loads no page: RocksDB's filters are quick to tell that a key is new. */
  boolean getUnlikely(byte[] wanted, int keyLength) {
    return get(begin() ? cache.find(wanted, keyLength) : null, wanted, keyLength);
  }

  private boolean get(@Nullable Page page, byte[] wanted, int keyLength) {
    Listing listed = page == null ? null : page.entriesAt(version);
    if (listed == null) {
      return stored.get(wanted, keyLength);
    }
    int at = listed.search(wanted, keyLength);
    return at >= 0 && readValue(listed.get(at));
  }

  private @Nullable Page pageOf(byte[] wanted, int keyLength) {
    Page page = cache.find(wanted, keyLength);
    if (page == null && cache.countMiss()) {
      rocks.writer.loadPage(Arrays.copyOf(wanted, keyLength));
    }
    return page;
  }

  private boolean readValue(byte[] entry) {
    Entries.Kind kind = Entries.kindAt(entry, version);
    if (kind == Entries.Kind.VALUE) {
      Entries.readValue(entry, value);
    } else if (kind == Entries.Kind.UNKNOWN) {
      Entries.readKey(entry, key);
      return stored.get(key.data(), key.length());
    }
    return kind == Entries.Kind.VALUE;
  }

  /** A scan of the newest state is to see one moment of it, which pages do not give. */
  @Override
  public void seek(byte[] lowKey, int lowLength, byte[] highKey, int highLength, boolean backward) {
    if (begin() && !backward && snapshot != null) {
      low.set(lowKey, 0, lowLength);
      high.set(highKey, 0, highLength);
      source = Source.PAGES;
    } else {
      stored.seek(lowKey, lowLength, highKey, highLength, backward);
      source = Source.ROCKS;
    }
  }

  @Override
  public boolean next() {
    while (source == Source.PAGES) {
      if (position == end) {
        turnPage();
      } else if (position == prefetchedUntil) {
        prefetchedUntil = Math.min(end, position + PREFETCHED_ENTRIES);
        prefetched = entries.prefetch(position, prefetchedUntil);
      } else if (readValue(entries.get(position++))) {
        return true;
      }
    }
    return source == Source.ROCKS && stored.next();
  }

  private void turnPage() {
    if (low.compareTo(high) >= 0) {
      close();
      return;
    }
    Page page = pageOf(low.data(), low.length());
    Listing listed = page == null ? null : page.entriesAt(version);
    if (page == null || listed == null) {
      stored.seek(low.data(), low.length(), high.data(), high.length(), false);
      source = Source.ROCKS;
      return;
    }
    boolean isLast = high.compareTo(page.high(), page.high().length) <= 0;
    entries = listed;
    position = listed.countBelow(low.data(), low.length());
    end = isLast ? listed.countBelow(high.data(), high.length()) : listed.size();
    prefetchedUntil = position;
    low.set(page.high(), 0, page.high().length);
  }

  @Override
  public Bytes key() {
    if (source != Source.PAGES || position == 0) {
      return stored.key();
    }
    Entries.readKey(entries.get(position - 1), key);
    return key;
  }

  @Override
  public Bytes value() {
    return value;
  }

  @Override
  public void close() {
    stored.close();
    source = Source.NONE;
    entries = Listing.EMPTY;
    position = 0;
    end = 0;
  }
}
