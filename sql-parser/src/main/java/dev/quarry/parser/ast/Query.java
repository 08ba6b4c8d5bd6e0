package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that gives rows, or a part of one. */
public sealed interface Query extends Statement {
  /** The LIMIT that applies to the whole result. */
  default @Nullable Limit outermostLimit() {
    if (this instanceof With with) {
      return with.query().outermostLimit();
    }
    return this instanceof Select select
        ? select.limit()
        : this instanceof Ordered ordered ? ordered.limit() : null;
  }

  /** The query with that in place of its outermost LIMIT. */
  default Query withLimit(@Nullable Limit limit) {
    if (this instanceof With with) {
      return new With(with.tables(), with.query().withLimit(limit));
    } else if (this instanceof Select select) {
      return select.withEnding(select.orderBy(), limit, select.locking());
    }
    return this instanceof Ordered ordered
        ? new Ordered(ordered.query(), ordered.orderBy(), limit)
        : new Ordered(this, List.of(), limit);
  }

  /** One SELECT block. */
  record Select(
      boolean distinct,
      List<Item> items,
      @Nullable TableReference from,
      @Nullable Expr where,
      List<Expr> groupBy,
      boolean rollup,
      @Nullable Expr having,
      List<WindowSpec.Named> windows,
      List<Order> orderBy,
      @Nullable Limit limit,
      @Nullable Locking locking,
      Reporting reporting)
      implements Query {
    /** A block with no further clauses. */
    public static Select of(List<Item> items, @Nullable TableReference from) {
      return new Select(
          false,
          items,
          from,
          null,
          List.of(),
          false,
          null,
          List.of(),
          List.of(),
          null,
          null,
          Reporting.NONE);
    }

    public Select withItems(List<Item> newItems) {
      return new Select(
          distinct, newItems, from, where, groupBy, rollup, having, windows, orderBy, limit,
          locking, reporting);
    }

    public Select withHaving(@Nullable Expr condition) {
      return new Select(
          distinct, items, from, where, groupBy, rollup, condition, windows, orderBy, limit,
          locking, reporting);
    }

    public Select withLimitBy(LimitBy limitBy) {
      return new Select(
          distinct,
          items,
          from,
          where,
          groupBy,
          rollup,
          having,
          windows,
          orderBy,
          limit,
          locking,
          new Reporting(
              reporting.groupingSets(), reporting.totals(), reporting.qualify(), limitBy));
    }

    /** With other ORDER BY, LIMIT and locking clauses. */
    public Select withEnding(
        List<Order> newOrder, @Nullable Limit newLimit, @Nullable Locking newLocking) {
      return new Select(
          distinct,
          items,
          from,
          where,
          groupBy,
          rollup,
          having,
          windows,
          newOrder,
          newLimit,
          newLocking,
          reporting);
    }
  }

  /** Two or more queries combined from left to right. */
  record SetOperation(SetOperator operator, boolean all, List<Query> operands) implements Query {}

  /** ORDER BY or LIMIT on a set operation or a query in parentheses. */
  record Ordered(Query query, List<Order> orderBy, @Nullable Limit limit) implements Query {}

  /** A query with common table expressions. */
  record With(List<CommonTable> tables, Query query) implements Query {}

  /** How the operands of a set operation combine. */
  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /** One definition in a WITH clause. The list of columns is empty if none was written. */
  record CommonTable(String name, List<String> columns, Query query, boolean recursive) {}

  /** An entry of the select list. */
  sealed interface Item {}

  /** {@code *} or {@code table.*}. */
  record Star(@Nullable TableName table) implements Item {}

  /** An expression in the select list, with its source text, which labels it by default. */
  record Value(Expr expression, @Nullable String alias, String text) implements Item {}

  /** An entry of ORDER BY. */
  record Order(Expr expression, boolean descending, @Nullable Fill fill) {
    public Order(Expr expression, boolean descending) {
      this(expression, descending, null);
    }
  }

  /** WITH FILL. The unit, in upper case, is that of a step that is an INTERVAL. */
  record Fill(@Nullable Expr from, @Nullable Expr to, @Nullable Expr step, @Nullable String unit) {}

  /**
   * The clauses of a SELECT that MySQL lacks.
   *
   * @param groupingSets positions in GROUP BY. If there are any, they take the place of the
   *     rollup's levels
   * @param totals whether the last of them is that of WITH TOTALS
   */
  record Reporting(
      List<List<Integer>> groupingSets,
      boolean totals,
      @Nullable Expr qualify,
      @Nullable LimitBy limitBy) {
    public static final Reporting NONE = new Reporting(List.of(), false, null, null);
  }

  /** A limit on the rows of each value of some keys. */
  record LimitBy(Limit limit, List<Expr> keys) {}

  /** Both numbers are integer literals or markers. */
  record Limit(Expr count, @Nullable Expr offset) {}

  /** The locking clauses of a query. */
  record Locking(List<LockingClause> clauses) {}

  /** FOR UPDATE or FOR SHARE, on the tables named after OF, or else on all. */
  record LockingClause(boolean exclusive, List<TableName> tables, WhenLocked whenLocked) {}

  /** What a locking read does about a row that another transaction holds. */
  enum WhenLocked {
    WAIT,
    NOWAIT,
    SKIP_LOCKED
  }
}
