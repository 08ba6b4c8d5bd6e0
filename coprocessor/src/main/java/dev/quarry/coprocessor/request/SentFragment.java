package dev.quarry.coprocessor.request;

import dev.quarry.coprocessor.Fragment;
import dev.quarry.coprocessor.scan.ColumnFilter;
import dev.quarry.coprocessor.scan.KeyRanges;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.coprocessor.scan.ScanSpec;
import dev.quarry.coprocessor.scan.TableAccess;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.KeyRange;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.operators.Operator;
import dev.quarry.operators.Resources;
import dev.quarry.types.vector.Chunk;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs a fragment by way of its protobuf form, making a request each time that it is opened. */
public final class SentFragment {
  private final Fragment fragment;
  private final RangeSource source;
  private final List<ColumnFilter> filters;
  private final TableAccess access;
  private final Scope scope;

  public SentFragment(
      Fragment fragment,
      RangeSource source,
      List<ColumnFilter> filters,
      TableAccess access,
      Scope scope) {
    this.fragment = fragment;
    this.source = source;
    this.filters = filters;
    this.access = access;
    this.scope = scope;
  }

  private KeyRanges ranges() {
    access.checkReadable(fragment.scan().index());
    KeyRanges ranges = new KeyRanges();
    source.fill(ranges);
    return ranges;
  }

  /** One lane that answers its own request, so that a single node can test that form. */
  public Operator toItself(Resources resources) {
    ResultReader reader = new ResultReader(fragment, scope.context());
    return new Operator() {
      private @Nullable FragmentRun run;

      @Override
      public void open() {
        run =
            new FragmentRun(
                access, RequestCodec.encode(fragment, ranges(), filters, scope), resources);
        reader.start(run);
      }

      @Override
      public @Nullable Chunk next(int wanted) {
        return reader.next(wanted);
      }

      @Override
      public void close() {
        if (run != null) {
          run.close();
          run = null;
        }
      }
    };
  }

  /**
   * Lanes that each take one region after another.
   *
   * @param direct the lanes that stand in when the transaction's own writes must be seen
   */
  public List<Operator> toRegions(Store store, List<Operator> direct) {
    Parts parts = new Parts(store);
    return direct.stream().<Operator>map(lane -> new Lane(parts, lane)).toList();
  }

  /** What the lanes share, from the first one's opening until they close. */
  private final class Parts {
    private final Store store;
    final Queue<Iterator<byte[]>> results = new ConcurrentLinkedQueue<>();
    boolean isOpen;
    boolean areSent;

    Parts(Store store) {
      this.store = store;
    }

    void open() {
      results.clear();
      KeyRanges ranges = ranges();
      areSent = ranges.count() > 0 && send(ranges);
      isOpen = true;
    }

    private boolean send(KeyRanges ranges) {
      KeyRange span =
          new KeyRange(
              ranges.get(0).low().toBytes(), ranges.get(ranges.count() - 1).high().toBytes());
      AtomicBoolean isWritten = new AtomicBoolean(access.areAmended());
      access.transaction().forEachWrittenKey(span, key -> isWritten.set(true));
      if (isWritten.get()) {
        return false;
      }
      byte[] request = RequestCodec.encode(fragment, ranges, filters, scope);
      boolean backward = fragment.scan().method() == ScanSpec.Method.BACKWARD;
      Snapshot snapshot = access.transaction().snapshot();
      for (KeyRange part : backward ? List.of(span) : store.regions(span, Integer.MAX_VALUE)) {
        results.add(snapshot.execute(request, part, backward));
      }
      return true;
    }
  }

  private final class Lane implements Operator {
    private final Parts parts;
    private final Operator direct;
    private final ResultReader reader = new ResultReader(fragment, scope.context());

    Lane(Parts parts, Operator direct) {
      this.parts = parts;
      this.direct = direct;
    }

    @Override
    public void open() {
      if (!parts.isOpen) {
        parts.open();
      }
      if (!parts.areSent) {
        direct.open();
      }
    }

    @Override
    public @Nullable Chunk next(int wanted) {
      if (!parts.areSent) {
        return direct.next(wanted);
      }
      Chunk chunk = reader.next(wanted);
      for (Iterator<byte[]> result; chunk == null && (result = parts.results.poll()) != null; ) {
        reader.start(result);
        chunk = reader.next(wanted);
      }
      return chunk;
    }

    @Override
    public void close() {
      parts.isOpen = false;
      reader.start(Collections.emptyIterator());
      direct.close();
    }
  }
}
