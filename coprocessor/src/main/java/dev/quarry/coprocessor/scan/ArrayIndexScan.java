package dev.quarry.coprocessor.scan;

import dev.quarry.catalog.codec.ArrayEntries;
import dev.quarry.catalog.codec.IndexDecoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.operators.Operator;
import dev.quarry.types.Lists;
import dev.quarry.types.json.Json;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows that searches of a multi-valued index find, each once. It takes one group of
 * elements and one range of the other parts at a time, and reads the rows of as many entries as are
 * wanted.
 */
public final class ArrayIndexScan implements Operator {
  /** What remembering a row takes, besides its key. */
  private static final int SEEN_ROW_BYTES = 120;

  private final Table table;
  private final Index index;
  private final boolean locking;
  private final List<Evaluator> searches;
  private final RangeSource otherParts;
  private final TableAccess access;
  private final EvaluationContext context;
  private final MemoryBudget memory;
  private final Cursor entries;
  private final IndexDecoder decoder;
  private final RowScan rows;
  private final KeyRanges ranges = new KeyRanges();
  private final ByteBuilder rowKey = new ByteBuilder();
  private final List<Json> groups = new ArrayList<>();

  /** The keys of the rows so far, if there are several groups to find them. */
  private Set<ByteBuffer> seen = new HashSet<>();

  private long reserved;

  /** How many rows to find next. Zero until the first are asked for. */
  private int wanted;

  private long stepsStarted;
  private @Nullable Intersection step;

  /**
   * @param searches each gives an array of groups, and finds the rows that have all elements of any
   *     group
   * @param otherParts gives ranges of the index {@linkplain Index#withoutArray without its array}
   */
  public ArrayIndexScan(
      ScanSpec scan,
      ReadMode mode,
      List<Evaluator> searches,
      RangeSource otherParts,
      TableAccess access,
      EvaluationContext context,
      MemoryBudget memory) {
    this.searches = searches;
    this.otherParts = otherParts;
    this.access = access;
    this.context = context;
    this.memory = memory;
    table = scan.table();
    index = scan.index();
    locking = mode.lock() != LockMode.NONE;
    entries = access.transaction().openCursor(mode);
    decoder = new IndexDecoder(table, index.withoutArray(), List.of());
    ScanSpec byKey =
        new ScanSpec(
            table, table.clusteredKey(), scan.columns(), scan.output(), ScanSpec.Method.IN_ORDER);
    rows = new RowScan(byKey, mode, this::addRowKeys, access, context);
  }

  @Override
  public void open() {
    if (!locking) {
      index.checkReadableAt(access.transaction().snapshot().version());
    }
    forget();
    for (Evaluator search : searches) {
      BytesVector found = (BytesVector) search.evaluate(Evaluator.ONE_ROW);
      if (!found.isNull(0)) {
        groups.addAll(Json.at(found.get(0, new Slice())).elements());
      }
    }
    ranges.clear();
    otherParts.fill(ranges);
    stepsStarted = 0;
    step = null;
    wanted = 0;
    rows.open();
  }

  @Override
  public @Nullable Chunk next(int wantedRows) {
    wanted = wantedRows;
    Chunk chunk = rows.next(wanted);
    while (chunk == null && hasMore()) {
      rows.open();
      chunk = rows.next(wanted);
    }
    return chunk;
  }

  private boolean hasMore() {
    return step != null || stepsStarted < (long) groups.size() * ranges.count();
  }

  private void addRowKeys(KeyRanges keys) {
    if (wanted == 0 && Lists.anyMatch(groups, group -> group.size() == 0)) {
      // An empty array is contained in every array, also in one that has no entries.
      groups.clear();
      addAllRows(keys);
    }
    long seenBytes = 0;
    while (keys.count() < wanted && hasMore()) {
      if (step == null) {
        step =
            new Intersection(
                groups.get((int) (stepsStarted / ranges.count())),
                ranges.get((int) (stepsStarted % ranges.count())));
        stepsStarted++;
      }
      if (!step.next()) {
        step = null;
        continue;
      }
      decoder.rowKey(entries.key(), entries.value(), rowKey);
      byte[] key = rowKey.toBytes();
      if (groups.size() == 1 || seen.add(ByteBuffer.wrap(key))) {
        keys.addPoint(key);
        seenBytes += groups.size() == 1 ? 0 : SEEN_ROW_BYTES + key.length;
      }
    }
    keys.normalize();
    memory.reserve(seenBytes);
    reserved += seenBytes;
  }

  private void addAllRows(KeyRanges keys) {
    for (int i = 0; i < ranges.count(); i++) {
      ByteBuilder low = ranges.get(i).low();
      KeyRanges.Range all = keys.add();
      KeyCodec.startKey(table.clusteredKey(), all.low())
          .append(low.data(), Keys.SPACE_LENGTH, ArrayEntries.headLength(table, low));
      KeyCodec.advancePastPrefix(all.high().append(all.low().slice()));
    }
  }

  private void forget() {
    groups.clear();
    if (!seen.isEmpty()) {
      seen = new HashSet<>();
    }
    memory.release(reserved);
    reserved = 0;
  }

  @Override
  public void close() {
    entries.close();
    rows.close();
    forget();
  }

  /**
   * The rows that have all of some elements. A row's entries differ only in their elements, so each
   * element's entries are sought at the place that those of the one before have reached.
   */
  private final class Intersection {
    /** For each element, its keys up to the other parts. */
    private final List<byte[]> prefixes = new ArrayList<>();

    /** Where the other parts' range ends, or null if it does not. */
    private final byte @Nullable [] end;

    private int current;

    Intersection(Json elements, KeyRanges.Range range) {
      byte[] low = range.low().toBytes();
      byte[] high = range.high().toBytes();
      int head = ArrayEntries.headLength(table, range.low());
      for (Json element : elements.elements()) {
        ByteBuilder prefix = new ByteBuilder().append(low, 0, head);
        ArrayEntries.appendElement(element, prefix);
        prefixes.add(prefix.toBytes());
      }
      end = Arrays.mismatch(low, high) < head ? null : Arrays.copyOfRange(high, head, high.length);
      seek(Arrays.copyOfRange(low, head, low.length));
    }

    private void seek(byte[] place) {
      context.checkCancelled();
      access.countRows(1);
      ByteBuilder low = new ByteBuilder().append(prefixes.get(current)).append(place);
      ByteBuilder high = new ByteBuilder().append(prefixes.get(current));
      if (end == null) {
        KeyCodec.advancePastPrefix(high);
      } else {
        high.append(end);
      }
      entries.seek(low.data(), low.length(), high.data(), high.length(), false);
    }

    /** Moves the cursor to an entry of the next row, if there is one. */
    boolean next() {
      byte[] place = nextPlace();
      for (int agreeing = 1; place != null && agreeing < prefixes.size(); ) {
        current = (current + 1) % prefixes.size();
        seek(place);
        byte[] reached = nextPlace();
        agreeing = Arrays.equals(reached, place) ? agreeing + 1 : 1;
        place = reached;
      }
      return place != null;
    }

    /** The next entry's key after its element. */
    private byte @Nullable [] nextPlace() {
      while (entries.next()) {
        if (!ArrayEntries.isClaim(entries.value().length())) {
          return Arrays.copyOfRange(
              entries.key().data(), prefixes.get(current).length, entries.key().length());
        }
      }
      return null;
    }
  }
}
