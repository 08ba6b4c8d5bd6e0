package dev.quarry.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Iterables;
import dev.quarry.expression.typing.FunctionSettings;
import dev.quarry.kv.Isolation;
import dev.quarry.planner.Optimization;
import dev.quarry.types.SqlMode;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plans that all sessions share, so that a new connection need not make them again. */
final class PlanCache {
  /** The plans kept for one statement, which differ in parameter types or pinned literals. */
  static final int MAX_VARIANTS = 8;

  private static final int MAX_STATEMENTS = 2048;

  private final Cache<Key, List<CachedPlan>> plans =
      Caffeine.newBuilder().maximumSize(MAX_STATEMENTS).executor(Runnable::run).build();

  /** The hashes of recent shapes that had small plans. Threads share it without a lock. */
  private final int[] lastSeen = new int[8 * MAX_STATEMENTS - 3];

  /** All that a plan depends on apart from its arguments. */
  record Key(
      StatementText text,
      long schemaVersion,
      @Nullable String database,
      Set<SqlMode> sqlMode,
      Set<Optimization> disabled,
      CharacterSet client,
      Collation collation,
      FunctionSettings functions,
      Isolation isolation) {
    /** The settings seldom differ, and are slow to hash. */
    @Override
    public int hashCode() {
      return text.hashCode() * 31 + Long.hashCode(schemaVersion);
    }
  }

  /** Only a shape that comes again is worth a blind plan. It may err either way. */
  boolean wasSmall(int shapeHash) {
    return lastSeen[Math.floorMod(shapeHash, lastSeen.length)] == shapeHash;
  }

  void noteSmall(int shapeHash) {
    lastSeen[Math.floorMod(shapeHash, lastSeen.length)] = shapeHash;
  }

  @Nullable CachedPlan find(Key key, Arguments arguments) {
    List<CachedPlan> variants = plans.getIfPresent(key);
    return variants == null ? null : Iterables.find(variants, plan -> plan.suits(arguments), null);
  }

  void add(Key key, CachedPlan plan) {
    plans
        .asMap()
        .merge(
            key,
            List.of(plan),
            (old, added) ->
                Stream.concat(added.stream(), old.stream()).limit(MAX_VARIANTS).toList());
  }
}
