package dev.quarry.expression;

import com.google.common.primitives.Ints;
import dev.quarry.expression.ScalarFunction.Trait;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A bound, typed and immutable expression. Equal expressions give equal values, if deterministic.
 *
 * <p>What the planner keeps asking of a whole tree is worked out once, as each part is made.
 */
public abstract sealed class Expression
    permits ColumnRef, Constant, Parameter, FunctionCall, SpecialForm {
  /** The lower bits of {@link #parts} are those of functions' traits. */
  static final int COLUMN = 1 << 30;

  static final int PARAMETER = 1 << 29;
  static final int FOLDABLE = 1 << 28;

  private final SqlType type;
  private final boolean nullable;
  private final List<Expression> arguments;

  /** A bit for each kind of part that it holds at any depth. */
  private final int parts;

  private final int size;
  private int hash;

  Expression(SqlType type, boolean nullable, List<Expression> arguments, int kind) {
    this.type = type;
    this.nullable = nullable;
    this.arguments = List.copyOf(arguments);
    int found = kind;
    long count = 1;
    for (int i = 0; i < arguments.size(); i++) {
      Expression argument = arguments.get(i);
      found |= argument.parts;
      count += argument.size;
    }
    parts = found;
    size = Ints.saturatedCast(count);
  }

  public final SqlType type() {
    return type;
  }

  /** When false, the value is never NULL. */
  public final boolean nullable() {
    return nullable;
  }

  public final List<Expression> arguments() {
    return arguments;
  }

  /** The same operation on other arguments of the same types. */
  public Expression withArguments(List<Expression> newArguments) {
    return this;
  }

  /** How many parts it has, itself included. A shared part counts each time. */
  public final int size() {
    return size;
  }

  /** Whether this expression or any part of it passes the test. */
  public final boolean anyMatch(Predicate<Expression> test) {
    if (test.test(this)) {
      return true;
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).anyMatch(test)) {
        return true;
      }
    }
    return false;
  }

  /** Applies a rewrite to every part, innermost first. Untouched parts are shared. */
  public final Expression rewrite(UnaryOperator<Expression> rewrite) {
    return rewrite.apply(mapArguments(argument -> argument.rewrite(rewrite)));
  }

  /** Replaces each argument, and returns this same expression if none changed. */
  public final Expression mapArguments(UnaryOperator<Expression> change) {
    List<Expression> changed = Lists.mapOrKeep(arguments, change);
    return changed == arguments ? this : withArguments(changed);
  }

  /** The columns that it reads, in order of first use. */
  public final Set<ColumnRef> columns() {
    Set<ColumnRef> columns = new LinkedHashSet<>();
    addColumnsTo(columns);
    return columns;
  }

  public final void addColumnsTo(Collection<ColumnRef> columns) {
    if (this instanceof ColumnRef column) {
      columns.add(column);
    } else if (readsColumn()) {
      for (int i = 0; i < arguments.size(); i++) {
        arguments.get(i).addColumnsTo(columns);
      }
    }
  }

  public final boolean readsColumn() {
    return holds(COLUMN);
  }

  public final boolean readsAnyOf(Collection<ColumnRef> columns) {
    if (this instanceof ColumnRef) {
      return columns.contains(this);
    }
    for (int i = 0; readsColumn() && i < arguments.size(); i++) {
      if (arguments.get(i).readsAnyOf(columns)) {
        return true;
      }
    }
    return false;
  }

  public final boolean readsParameter() {
    return holds(PARAMETER);
  }

  /** Whether the same row gives the same value throughout one statement. */
  public final boolean isDeterministic() {
    return !callsFunctionWith(Trait.VOLATILE);
  }

  /** Whether it can raise an error or a warning, and so must not see rows that were excluded. */
  public final boolean mayFail() {
    return callsFunctionWith(Trait.MAY_FAIL);
  }

  public final boolean callsFunctionWith(Trait trait) {
    return holds(trait.bit());
  }

  final boolean holds(int kinds) {
    return (parts & kinds) != 0;
  }

  /** Whether another expression is the same but perhaps for its arguments. */
  abstract boolean isLike(Expression other);

  /** The hash of what {@link #isLike} compares. */
  abstract int ownHash();

  @Override
  public final boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Expression expression
            && size == expression.size
            && isLike(expression)
            && (size == 1 || arguments.equals(expression.arguments)));
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      hash = size == 1 ? ownHash() : 31 * arguments.hashCode() + ownHash();
    }
    return hash;
  }
}
