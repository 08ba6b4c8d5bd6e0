package dev.quarry.planner.join;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.typing.Functions;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalFilter;
import dev.quarry.planner.logical.LogicalJoin;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.types.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A tree of joins taken apart into inputs and conditions, to be put together in any valid order.
 * Sets of inputs are bit masks.
 *
 * <p>The right side of an outer, semi, anti or mark join is an <i>attachment</i>. It is joined
 * alone, as a right side, to any set that holds the inputs which its conditions read.
 */
final class JoinGraph {
  private record Condition(Expression expression, long inputs) {}

  private record Attachment(LogicalJoin join, long required) {}

  /** Columns of different inputs that are all equal, so that any two of them can be a join key. */
  private static final class EqualColumns {
    final List<ColumnRef> columns = new ArrayList<>();
    long inputs;
  }

  private final List<LogicalPlan> inputs = new ArrayList<>();
  private final Map<ColumnRef, Long> owners = new HashMap<>();
  private final Map<Long, Attachment> attachments = new HashMap<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final List<EqualColumns> equalities = new ArrayList<>();
  private final UnaryOperator<LogicalPlan> prepareInput;
  private long attached;

  /** The join must have no more than 64 {@link #countInputs inputs}. */
  JoinGraph(LogicalPlan root, UnaryOperator<LogicalPlan> prepareInput) {
    this.prepareInput = prepareInput;
    List<Expression> found = new ArrayList<>();
    takeApart(root, found);
    for (Expression condition : found) {
      long reads = inputsReadBy(List.of(condition));
      if (Long.bitCount(reads) <= 1 && (reads & attached) == 0) {
        int only = reads == 0 ? 0 : Long.numberOfTrailingZeros(reads);
        inputs.set(only, Plans.filter(inputs.get(only), List.of(condition)));
      } else if ((reads & attached) != 0 || !addEquality(condition)) {
        conditions.add(new Condition(condition, reads));
      }
    }
  }

  /** Whether a node is a join, or a filter on one that can be moved with its conditions. */
  static boolean isJoin(LogicalPlan node) {
    return node instanceof LogicalJoin
        || (node instanceof LogicalFilter filter
            && filter.input() instanceof LogicalJoin
            && Lists.allMatch(
                filter.conditions(), each -> each.isDeterministic() && !each.mayFail()));
  }

  static int countInputs(LogicalPlan node) {
    if (node instanceof LogicalJoin join) {
      return countInputs(join.left())
          + (join.type() == JoinType.INNER ? countInputs(join.right()) : 1);
    }
    return isJoin(node) ? countInputs(node.inputs().get(0)) : 1;
  }

  private void takeApart(LogicalPlan node, List<Expression> found) {
    if (!isJoin(node)) {
      addInput(node);
    } else if (node instanceof LogicalJoin join && join.type() != JoinType.INNER) {
      takeApart(join.left(), found);
      long bit = addInput(join.right());
      if (join.mark() != null) {
        owners.put(join.mark(), bit);
      }
      attachments.put(bit, new Attachment(join, inputsReadBy(join.conditions()) & ~bit));
      attached |= bit;
    } else {
      node.inputs().forEach(input -> takeApart(input, found));
      found.addAll(node.reads());
    }
  }

  private long addInput(LogicalPlan input) {
    long bit = 1L << inputs.size();
    inputs.add(prepareInput.apply(input));
    input.output().forEach(column -> owners.put(column, bit));
    return bit;
  }

  private long inputsReadBy(List<Expression> expressions) {
    long read = 0;
    for (ColumnRef column : Expressions.columnsOf(expressions)) {
      read |= ownerOf(column);
    }
    return read;
  }

  private long ownerOf(ColumnRef column) {
    return owners.getOrDefault(column, 0L);
  }

  /** Refuses an equality that would tie two columns of one input, since no join would check it. */
  private boolean addEquality(Expression condition) {
    if (!Expressions.equatesColumns(condition)) {
      return false;
    }
    EqualColumns first = groupOf((ColumnRef) condition.arguments().get(0));
    EqualColumns second = groupOf((ColumnRef) condition.arguments().get(1));
    if ((first.inputs & second.inputs) != 0) {
      return first == second;
    }
    first.columns.addAll(second.columns);
    first.inputs |= second.inputs;
    equalities.remove(second);
    return true;
  }

  private EqualColumns groupOf(ColumnRef column) {
    for (EqualColumns group : equalities) {
      if (group.columns.contains(column)) {
        return group;
      }
    }
    EqualColumns group = new EqualColumns();
    group.columns.add(column);
    group.inputs = ownerOf(column);
    equalities.add(group);
    return group;
  }

  List<LogicalPlan> inputs() {
    return inputs;
  }

  boolean isAttachment(long set) {
    return Long.bitCount(set) == 1 && (set & attached) != 0;
  }

  /** Whether two disjoint sets may be joined in this order, if only as a cross product. */
  boolean canJoin(long left, long right) {
    return !isAttachment(left)
        && (!isAttachment(right) || (requireNonNull(attachments.get(right)).required & ~left) == 0);
  }

  /** Whether any condition ties the two sets together. */
  boolean isConnected(long left, long right) {
    if (isAttachment(right)) {
      return true;
    }
    for (EqualColumns group : equalities) {
      if ((group.inputs & left) != 0 && (group.inputs & right) != 0) {
        return true;
      }
    }
    for (Condition condition : conditions) {
      if (becomesReady(condition, left, right)) {
        return true;
      }
    }
    return false;
  }

  private boolean becomesReady(Condition condition, long left, long right) {
    return (condition.inputs & ~(left | right)) == 0
        && (condition.inputs & right) != 0
        && ((condition.inputs & left) != 0 || isAttachment(right));
  }

  /** Joins the plans of two sets, with every condition that can be checked there first. */
  LogicalPlan join(long left, LogicalPlan leftPlan, long right, LogicalPlan rightPlan) {
    List<Expression> ready = isAttachment(right) ? new ArrayList<>() : keysBetween(left, right);
    for (Condition condition : conditions) {
      if (becomesReady(condition, left, right)) {
        ready.add(condition.expression);
      }
    }
    Attachment attachment = attachments.get(right);
    return attachment == null
        ? new LogicalJoin(leftPlan, rightPlan, JoinType.INNER, ready, null)
        : Plans.filter(attachment.join.withInputs(List.of(leftPlan, rightPlan)), ready);
  }

  /** One equality for each group of equal columns that has members on both sides. */
  private List<Expression> keysBetween(long left, long right) {
    List<EqualColumns> crossing = new ArrayList<>();
    for (EqualColumns group : equalities) {
      if ((group.inputs & left) != 0 && (group.inputs & right) != 0) {
        crossing.add(group);
      }
    }
    List<Expression> keys = new ArrayList<>();
    for (EqualColumns group : crossing) {
      keys.add(Functions.call("=", member(group, left, crossing), member(group, right, crossing)));
    }
    return keys;
  }

  /** Prefers the input that has most of the keys, so that a composite key is seen as one. */
  private ColumnRef member(EqualColumns group, long side, List<EqualColumns> crossing) {
    ColumnRef best = null;
    int mostKeys = 0;
    for (ColumnRef column : group.columns) {
      long owner = ownerOf(column) & side;
      int keys = 0;
      for (EqualColumns other : crossing) {
        keys += (other.inputs & owner) == 0 ? 0 : 1;
      }
      if (keys > mostKeys) {
        best = column;
        mostKeys = keys;
      }
    }
    return requireNonNull(best);
  }
}
