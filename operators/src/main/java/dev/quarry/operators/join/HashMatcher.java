package dev.quarry.operators.join;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Ordering;
import dev.quarry.expression.eval.Projection;
import dev.quarry.expression.eval.Scope;
import dev.quarry.types.memory.Capacities;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks probe rows up in a {@link JoinTable}. All rows of a chunk walk their chains together, one
 * step a round, so that their cache misses overlap.
 */
final class HashMatcher implements Matcher {
  private final BuildSide build;
  private final Projection keyProjection;
  private final Vector[] keys;
  private final EvaluationContext context;
  private final boolean nullAware;
  private final Stop stop;
  private @Nullable JoinTable table;
  private Outcomes probeOutcomes = new Outcomes();
  private long[] words = {};
  private long[] hashes = {};

  /** The probe rows that are still on a chain, and where on it. */
  private int[] walking = {};

  private int[] links = {};
  private int walkingCount;

  /** Of the last chunk's rows. If so, asking the key set first would save nothing. */
  private boolean mostFindChains;

  /** When a probe row may leave its chain early, in a join that needs no pairs. */
  enum Stop {
    NEVER,
    /** Any pair settles the probe row. */
    AT_FIRST_PAIR,
    /** The probe row is settled once a pair has passed the conditions. */
    WHEN_PROBE_ROW_MATCHED,
    /** Whoever marks a built row walks on, so one who finds it marked has nothing left to do. */
    AT_MATCHED_BUILT_ROW
  }

  HashMatcher(
      BuildSide build, List<Expression> probeKeys, Scope probeScope, boolean nullAware, Stop stop) {
    this.build = build;
    this.nullAware = nullAware;
    this.stop = stop;
    keyProjection = new Projection(probeKeys, probeScope);
    keys = new Vector[probeKeys.size()];
    context = probeScope.context();
  }

  @Override
  public void open() {
    table = build.open();
  }

  @Override
  public boolean isEmpty() {
    return otherRows().size() == 0;
  }

  @Override
  public Chunk otherRows() {
    return requireNonNull(table).rows;
  }

  @Override
  public void start(Chunk probe, Outcomes outcomes) {
    JoinTable built = requireNonNull(table);
    int size = probe.size();
    probeOutcomes = outcomes;
    Chunk keyColumns = keyProjection.apply(probe);
    for (int key = 0; key < keys.length; key++) {
      keys[key] = keyColumns.column(key);
    }
    walking = Capacities.atLeast(walking, size);
    links = Capacities.atLeast(links, size);
    if (built.keySet != null) {
      words = ((LongVector) keys[0]).values();
    } else {
      hashes = Capacities.atLeast(hashes, size);
      words = built.hash(keys, size, hashes);
    }
    if (built.dense && built.ranks == null && mostFindChains && !keys[0].mayHaveNulls()) {
      findAllInDense(built, size);
    } else {
      int count =
          built.keySet != null ? built.keySet.select(words, size, walking) : selectAll(size);
      count = dropNullKeys(count);
      if (built.ranks != null) {
        findByRank(built, built.ranks, count);
      } else if (built.dense) {
        findInDense(built, count);
      } else {
        findByHash(built, count);
      }
    }
    mostFindChains = 2 * walkingCount > size;
    if (nullAware && !build.hasNoRows()) {
      boolean hasNullKey = build.hasNullKey();
      for (int row = 0; row < size; row++) {
        if (hasNullKey || keys[0].isNull(row)) {
          outcomes.ofRow[row] = Outcomes.UNKNOWN;
        }
      }
    }
  }

  private int dropNullKeys(int count) {
    int left = count;
    for (Vector key : keys) {
      left = key.dropNulls(walking, left);
    }
    return left;
  }

  private int selectAll(int size) {
    for (int row = 0; row < size; row++) {
      walking[row] = row;
    }
    return size;
  }

  private void findAllInDense(JoinTable built, int size) {
    int[] heads = built.heads;
    int[] rows = walking;
    int[] at = links;
    long[] given = words;
    long min = requireNonNull(built.keySet).min();
    int kept = 0;
    for (int row = 0; row < size; row++) {
      long slot = given[row] - min;
      int link = slot >= 0 && slot < heads.length ? heads[(int) slot] : 0;
      rows[kept] = row;
      at[kept] = link;
      kept += -link >>> 31;
    }
    walkingCount = kept;
  }

  /** The rows' keys are all in the key set. */
  private void findInDense(JoinTable built, int count) {
    long min = requireNonNull(built.keySet).min();
    for (int i = 0; i < count; i++) {
      links[i] = built.heads[(int) (words[walking[i]] - min)];
    }
    walkingCount = count;
  }

  private void findByRank(JoinTable built, int[] ranks, int count) {
    KeySet set = requireNonNull(built.keySet);
    long[] bitmap = requireNonNull(set.bitmap());
    long min = set.min();
    int[] heads = built.heads;
    for (int i = 0; i < count; i++) {
      links[i] = heads[JoinTable.rankOf(words[walking[i]] - min, bitmap, ranks)];
    }
    walkingCount = count;
  }

  private void findByHash(JoinTable built, int count) {
    int[] rows = walking;
    int[] heads = built.heads;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long hash = Ordering.mix(words[row]);
      int head = heads[built.slotOf(hash)];
      int tag = head & built.tagOf(hash);
      rows[kept] = row;
      links[kept] = head & built.rowMask;
      kept += (tag | -tag) >>> 31;
    }
    walkingCount = kept;
  }

  @Override
  public boolean next(Pairs pairs, int wanted) {
    JoinTable built = requireNonNull(table);
    context.checkCancelled();
    pairs.count = 0;
    if (stop == Stop.WHEN_PROBE_ROW_MATCHED) {
      dropMatchedProbeRows();
    }
    // With many rows walking, one round is a good batch. With few, long chains need many rounds.
    while (walkingCount > 0
        && pairs.count + walkingCount <= Math.max(Chunk.CAPACITY, walkingCount)) {
      pairs.makeRoom(walkingCount);
      if (built.dense && built.hasNoChains && stop != Stop.AT_MATCHED_BUILT_ROW) {
        takeHeads(pairs);
      } else if (built.keySet != null && stop != Stop.AT_MATCHED_BUILT_ROW) {
        stepOnWords(built, pairs);
      } else {
        step(built, pairs);
      }
    }
    return pairs.count > 0;
  }

  private void dropMatchedProbeRows() {
    int kept = 0;
    for (int i = 0; i < walkingCount; i++) {
      walking[kept] = walking[i];
      links[kept] = links[i];
      kept += probeOutcomes.ofRow[walking[i]] == Outcomes.MATCH ? 0 : 1;
    }
    walkingCount = kept;
  }

  /** The only round along a foreign key. */
  private void takeHeads(Pairs pairs) {
    System.arraycopy(walking, 0, pairs.probeRows, 0, walkingCount);
    int[] builtRows = pairs.otherRows;
    int[] at = links;
    for (int i = 0, count = walkingCount; i < count; i++) {
      builtRows[i] = at[i] - 1;
    }
    pairs.count = walkingCount;
    walkingCount = 0;
  }

  /** A round in which equal words mean equal keys. It has no branch that depends on the data. */
  private void stepOnWords(JoinTable built, Pairs pairs) {
    int[] rows = walking;
    int[] at = links;
    int[] probeRows = pairs.probeRows;
    int[] builtRows = pairs.otherRows;
    int stopsAtPair = stop == Stop.AT_FIRST_PAIR ? 1 : 0;
    int found = pairs.count;
    int kept = 0;
    for (int i = 0, count = walkingCount; i < count; i++) {
      int row = rows[i];
      int candidate = at[i] - 1;
      long difference = built.dense ? 0 : built.words[candidate] ^ words[row];
      int equal = 1 - (int) ((difference | -difference) >>> 63);
      probeRows[found] = row;
      builtRows[found] = candidate;
      found += equal;
      int link = built.next[candidate];
      rows[kept] = row;
      at[kept] = link;
      kept += (-link >>> 31) & ~(equal & stopsAtPair);
    }
    pairs.count = found;
    walkingCount = kept;
  }

  private void step(JoinTable built, Pairs pairs) {
    byte[] builtOutcomes = build.outcomes().ofRow;
    int kept = 0;
    for (int i = 0; i < walkingCount; i++) {
      int row = walking[i];
      int candidate = links[i] - 1;
      if (built.words[candidate] == words[row]
          && (built.keySet != null || built.hasKeys(candidate, keys, row))) {
        if (stop == Stop.AT_MATCHED_BUILT_ROW) {
          if (builtOutcomes[candidate] == Outcomes.MATCH) {
            continue;
          }
          builtOutcomes[candidate] = Outcomes.MATCH;
        }
        pairs.probeRows[pairs.count] = row;
        pairs.otherRows[pairs.count++] = candidate;
        if (stop == Stop.AT_FIRST_PAIR) {
          continue;
        }
      }
      walking[kept] = row;
      links[kept] = built.next[candidate];
      kept += built.next[candidate] == 0 ? 0 : 1;
    }
    walkingCount = kept;
  }

  @Override
  public void close() {
    table = null;
    build.close();
  }
}
