package dev.quarry.engine;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Rights;
import dev.quarry.engine.accounts.Identity;
import dev.quarry.engine.insight.Shape;
import dev.quarry.engine.variables.Variables;
import dev.quarry.kv.Isolation;
import dev.quarry.operators.Operator;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One session's operator trees for one statement. Finding one takes no lock and allocates nothing.
 */
final class StatementPlans {
  private static final StatementText NO_TEXT = new StatementText(new byte[0], false);

  private final StatementText text;
  private final List<Variant> variants = new ArrayList<>();
  private PlanCache.@Nullable Key key;
  private @Nullable Variables variables;
  private @Nullable Execution user;
  private boolean blindPlanIsLarge;
  private boolean lastRunWasLarge;

  /** Where its runs are counted, once that has been looked up. */
  @Nullable Shape shape;

  /** A cached plan with its operators. */
  static final class Variant {
    final CachedPlan plan;
    final Operator root;

    /** The rights that were last found to be enough. Any change to any account makes new ones. */
    private @Nullable Rights sufficient;

    Variant(CachedPlan plan, Operator root) {
      this.plan = plan;
      this.root = root;
    }

    void authorize(Identity identity) {
      Rights rights = identity.rights();
      List<Need> needs = plan.planned().needs();
      if (rights != sufficient) {
        needs.forEach(identity::require);
        // Those of the program that has opened the database never change, though a view's definer's
        // may.
        sufficient = Lists.anyMatch(needs, need -> need.definer() != null) ? null : rights;
      }
    }
  }

  StatementPlans(StatementText text) {
    this.text = text;
  }

  /**
   * For a part of a stored program. No text stands for it, so other sessions cannot share its
   * plans.
   */
  static StatementPlans ofProgram() {
    return new StatementPlans(NO_TEXT);
  }

  boolean areShared() {
    return text != NO_TEXT;
  }

  /**
   * Operators serve only the execution that they were built for, and a program may EXECUTE what its
   * caller has prepared.
   */
  void useIn(Execution execution) {
    if (execution != user) {
      variants.clear();
      user = execution;
    }
  }

  /**
   * The statement's key at present. If that is a new one, what was known for the old is dropped.
   */
  PlanCache.Key key(long schemaVersion, @Nullable String database, SessionState session) {
    Variables current = session.variables();
    Isolation isolation = session.transactions.isolation();
    PlanCache.Key known = key;
    if (known != null
        && current == variables
        && known.isolation() == isolation
        && known.schemaVersion() == schemaVersion
        && Objects.equals(known.database(), database)) {
      return known;
    }
    PlanCache.Key fresh =
        new PlanCache.Key(
            text,
            schemaVersion,
            database,
            current.sqlMode(),
            current.disabledOptimizations(),
            current.parserOptions().client(),
            current.connectionCollation(),
            current.functionSettings(),
            isolation);
    if (!fresh.equals(known)) {
      variants.clear();
      blindPlanIsLarge = false;
    }
    // A plan that cannot be shared holds values of the old variables.
    variants.removeIf(variant -> !variant.plan.planned().cacheable());
    key = fresh;
    variables = current;
    return fresh;
  }

  @Nullable Variant find(Arguments arguments) {
    for (int i = 0; i < variants.size(); i++) {
      if (variants.get(i).plan.suits(arguments)) {
        return variants.get(i);
      }
    }
    return null;
  }

  void add(Variant variant) {
    if (variants.size() == PlanCache.MAX_VARIANTS) {
      variants.remove(0);
    }
    variants.add(variant);
  }

  /** Whether the statement is better planned for its values each time. */
  boolean needsValues() {
    return blindPlanIsLarge || lastRunWasLarge;
  }

  void blindPlanIsLarge() {
    blindPlanIsLarge = true;
  }

  /** Operators keep their buffers, at the size of the largest value that they have seen. */
  void dropOperators() {
    variants.clear();
  }

  void ran(boolean large) {
    lastRunWasLarge = large;
  }
}
