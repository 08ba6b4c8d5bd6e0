package dev.quarry.executor.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.codec.IndexEncoder;
import dev.quarry.catalog.codec.KeyCodec;
import dev.quarry.catalog.codec.LocatorDecoder;
import dev.quarry.catalog.schema.Table;
import dev.quarry.coprocessor.scan.KeyRanges;
import dev.quarry.coprocessor.scan.RangeSource;
import dev.quarry.executor.ExecutionEnvironment;
import dev.quarry.expression.eval.Evaluator;
import dev.quarry.expression.eval.Scope;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Keys;
import dev.quarry.kv.LockMode;
import dev.quarry.kv.ReadMode;
import dev.quarry.kv.Transaction;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.Search;
import dev.quarry.planner.physical.TextSearch;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link TextSearch}. Its searches are made once in each execution, however often it is
 * opened.
 */
public final class SearchOperator implements Operator {
  /**
   * The rows of a smaller table are counted. For others the statistics' count is used, as in
   * InnoDB.
   */
  private static final int COUNTED_ROWS = 1_000;

  private static final int RESERVED_AT_ONCE = 64 << 10;

  private final TextSearch plan;
  private final Table table;
  private final ExecutionEnvironment environment;
  private final Scope scope;
  private final ReadMode mode;
  private final Operator rows;
  private final IndexEncoder keys;
  private final Vector[] stored;
  private final ByteBuilder rowKey = new ByteBuilder();
  private final DoubleVector[] scores;
  private final ColumnChunk output;

  /**
   * Set if the rows that are found need not be read, since their locators hold all that is wanted.
   */
  private final @Nullable LocatorDecoder locators;

  private final List<Map<Hit, Hit>> found = new ArrayList<>();
  private List<Hit> ranked = List.of();
  private long searchedIn = -1;
  private long reserved;
  private long unused;

  /** The hits of the driving search that the scan is reading. */
  private int from;

  private int to;

  /**
   * @param scanOf makes the scan, for the given keys or with null for the plan's own ranges
   */
  public SearchOperator(
      TextSearch plan,
      ReadMode mode,
      Function<@Nullable RangeSource, Operator> scanOf,
      ExecutionEnvironment environment,
      Scope scope) {
    this.plan = plan;
    this.mode = mode;
    this.environment = environment;
    this.scope = scope;
    table = plan.scan().table();
    rows = scanOf.apply(plan.drives() ? this::addKeys : null);
    keys = new IndexEncoder(table, table.clusteredKey());
    stored = new Vector[table.storedColumns().size()];
    scores = new DoubleVector[plan.searches().size()];
    output = new ColumnChunk(Scope.typesOf(plan.output()));
    Arrays.setAll(scores, i -> (DoubleVector) output.column(plan.scan().output().size() + i));
    locators =
        plan.drives() && mode.lock() == LockMode.NONE
            ? LocatorDecoder.of(table.clusteredKey(), plan.scan().columns())
            : null;
  }

  @Override
  public void open() {
    if (searchedIn != scope.context().execution()) {
      search();
    }
    from = 0;
    to = 0;
    rows.open();
  }

  private void search() {
    found.clear();
    Transaction transaction = environment.access().transaction();
    try (Cursor entries = transaction.openCursor(mode);
        Cursor texts = transaction.openCursor(mode)) {
      long tableRows = countRows(transaction);
      for (Search search : plan.searches()) {
        if (mode.lock() == LockMode.NONE) {
          search.index().checkReadableAt(transaction.snapshot().version());
        }
        BytesVector query =
            (BytesVector) Evaluator.of(search.query(), scope).evaluate(Evaluator.ONE_ROW);
        String text =
            query.isNull(0)
                ? ""
                : new String(query.data(), query.start(0), query.end(0) - query.start(0), UTF_8);
        found.add(
            new Searcher(table, search.index(), entries, texts, this::countReads, this::reserve)
                .search(text, search.mode(), tableRows));
      }
    }
    if (plan.drives()) {
      ranked = new ArrayList<>(found.get(0).keySet());
      ranked.sort(Hit.MOST_RELEVANT_FIRST);
    }
    searchedIn = scope.context().execution();
  }

  private void countReads(int count) {
    scope.context().checkCancelled();
    environment.access().countRows(count);
  }

  private long countRows(Transaction transaction) {
    long estimate = environment.writes().estimatedRows(table);
    if (estimate >= COUNTED_ROWS) {
      return estimate;
    }
    int count = 0;
    try (Cursor all = transaction.openCursor(ReadMode.SNAPSHOT)) {
      for (all.seek(KeyCodec.range(table.clusteredKey()), false);
          count < COUNTED_ROWS && all.next(); ) {
        count++;
      }
    }
    return count;
  }

  private void addKeys(KeyRanges ranges) {
    for (Hit hit : ranked.subList(from, to)) {
      ranges.addPoint(
          KeyCodec.startKey(table.clusteredKey(), rowKey).append(hit.locator).toBytes());
    }
  }

  @Override
  public @Nullable Chunk next(int wanted) {
    Chunk chunk = rows.next(wanted);
    while (chunk == null && to < ranked.size()) {
      from = to;
      to = Math.min(ranked.size(), from + wanted);
      if (locators != null) {
        return fromLocators(locators);
      }
      rows.open();
      chunk = rows.next(wanted);
    }
    return chunk == null ? null : scored(chunk);
  }

  private Chunk fromLocators(LocatorDecoder decoder) {
    scope.context().checkCancelled();
    output.clear();
    for (Hit hit : ranked.subList(from, to)) {
      decoder.decode(hit.locator, output);
      scores[0].append(hit.rank);
      addScores(hit, 1);
    }
    output.setSize(to - from);
    return output;
  }

  private Chunk scored(Chunk chunk) {
    for (int i = 0; i < chunk.width(); i++) {
      output.setColumn(i, chunk.column(i));
      stored[table.position(plan.scan().columns().get(i))] = chunk.column(i);
    }
    for (DoubleVector score : scores) {
      score.clear();
    }
    for (int row = 0; row < chunk.size(); row++) {
      keys.encodeParts(stored, row, rowKey);
      addScores(new Hit(Arrays.copyOfRange(rowKey.data(), Keys.SPACE_LENGTH, rowKey.length())), 0);
    }
    output.setSize(chunk.size());
    return output;
  }

  private void addScores(Hit row, int firstSearch) {
    for (int i = firstSearch; i < scores.length; i++) {
      Hit hit = found.get(i).get(row);
      scores[i].append(hit == null ? 0 : hit.rank);
    }
  }

  private void reserve(long bytes) {
    if (unused < bytes) {
      environment.resources().memory().reserve(bytes + RESERVED_AT_ONCE);
      reserved += bytes + RESERVED_AT_ONCE;
      unused += bytes + RESERVED_AT_ONCE;
    }
    unused -= bytes;
  }

  private void release() {
    environment.resources().memory().release(reserved);
    reserved = 0;
    unused = 0;
  }

  /**
   * Under an outer row the hits stay for the next opening. They no longer count against the budget,
   * since nothing says which closing is the last.
   */
  @Override
  public void close() {
    rows.close();
    if (reserved > RESERVED_AT_ONCE * 2L && !scope.outer().isEmpty()) {
      scope.context().noteLargeValues();
    }
    release();
    if (scope.outer().isEmpty()) {
      found.clear();
      ranked = List.of();
      searchedIn = -1;
    }
  }
}
