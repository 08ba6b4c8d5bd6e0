package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.ScalarFunction;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Recoder;
import dev.quarry.types.text.Slice;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The items of a SELECT with their stars expanded, and the aliases and positions that name them.
 */
final class SelectList {
  private static final int MAX_LABEL_LENGTH = 255;

  /** A quoted string with its character set, as opposed to digits. */
  private static final Pattern INTRODUCED = Pattern.compile("(?i)(_\\w+\\s*|n)['\"]");

  private static final class Item {
    final String label;

    /** Null for a column of a star. */
    final @Nullable Expr syntax;

    final @Nullable String alias;
    @Nullable Field bound;
    boolean beingBound;

    Item(String label, @Nullable String alias, @Nullable Expr syntax, @Nullable Field bound) {
      this.label = label;
      this.alias = alias;
      this.syntax = syntax;
      this.bound = bound;
    }

    boolean isColumn() {
      return syntax == null || syntax instanceof Expr.Name;
    }
  }

  private final List<Item> items = new ArrayList<>();

  /** As a key of a rollup even a constant is NULL in the totals, so it is made a column. */
  private final Map<Expression, Expression> constantKeys = new HashMap<>();

  /** The columns that hold the items which call stored functions. */
  private final Map<Expression, Expression> calls = new HashMap<>();

  static SelectList none() {
    return new SelectList(List.of(), List.of());
  }

  SelectList(List<Query.Item> written, List<Field> from) {
    for (Query.Item item : written) {
      if (item instanceof Query.Value value) {
        items.add(new Item(labelOf(value), value.alias(), value.expression(), null));
      } else {
        Needs.unnamed(() -> expand(((Query.Star) item).table(), from));
      }
    }
  }

  private void expand(@Nullable TableName table, List<Field> from) {
    int before = items.size();
    for (Field field : from) {
      if (field.isVisible()
          && (table == null
              ? field.isIn(null, null)
              : field.isIn(table.database(), table.name()))) {
        items.add(new Item(field.name(), null, null, field.read().labelled(field.name())));
      }
    }
    if (items.size() == before) {
      throw table == null
          ? new SqlException(ErrorCode.NO_TABLES_USED)
          : new SqlException(ErrorCode.BAD_TABLE, table.name());
    }
  }

  private static String labelOf(Query.Value item) {
    if (item.alias() != null) {
      return item.alias().stripLeading();
    }
    String label = item.text();
    if (item.expression() instanceof Expr.Name name) {
      label = name.column();
    } else if (item.expression() instanceof Expr.Local local) {
      label = local.name();
    } else if (item.expression() instanceof Expr.Operation call
        && call.name().equals("name_const")
        && !call.arguments().isEmpty()
        && call.arguments().get(0) instanceof Expr.Literal given) {
      label = given.text();
    } else if (item.expression() instanceof Expr.Literal literal) {
      if (literal.kind() == LiteralKind.STRING
          && (literal.characterSet() == null || INTRODUCED.matcher(label).lookingAt())) {
        label = literal.text().stripLeading();
      } else if (literal.kind() == LiteralKind.INTEGER
          || literal.kind() == LiteralKind.DECIMAL
          || literal.kind() == LiteralKind.DOUBLE) {
        label = literal.text();
      } else if (literal.kind() == LiteralKind.NULL) {
        label = "NULL";
      }
    }
    // Names are utf8mb3.
    String cut = label.substring(0, Math.min(label.length(), MAX_LABEL_LENGTH));
    return cut.codePointCount(0, cut.length()) == cut.length() && cut.length() < MAX_LABEL_LENGTH
        ? cut
        : new Recoder()
            .convert(Slice.of(cut), CharacterSet.UTF8MB4, CharacterSet.UTF8MB3)
            .toString();
  }

  /** Binds the items that GROUP BY has not. */
  List<Field> bind(QueryBlock block) {
    List<Field> fields = new ArrayList<>();
    for (Item item : items) {
      if (item.bound == null) {
        Field field = bindAfresh(item, block);
        Expression settled = Functions.settle(field.value());
        Expression value = constantKeys.getOrDefault(settled, settled);
        // HAVING and ORDER BY must see the value that is shown.
        item.bound = field.withValue(value.isDeterministic() ? value : block.repeatable(value));
        if (value.callsFunctionWith(ScalarFunction.Trait.RUNS_STATEMENTS)) {
          calls.putIfAbsent(value, item.bound.value());
        }
      }
      fields.add(item.bound);
    }
    return fields;
  }

  /** A sort key that repeats an item's call of a stored function means that item. */
  Expression shownFor(Expression key) {
    return calls.getOrDefault(key, key);
  }

  private static Field bindAfresh(Item item, QueryBlock block) {
    Expr syntax = item.syntax;
    if (syntax == null) {
      return requireNonNull(item.bound);
    }
    item.beingBound = true;
    try {
      return syntax instanceof Expr.Name name
          ? labelled(block.resolve(name), item)
          : Field.computed(
              item.label, block.guards.suspended(() -> block.expressions.bind(syntax)));
    } catch (SqlException failure) {
      throw block.clause == Clause.GROUP_BY
              && (failure.code() == ErrorCode.INVALID_GROUP_FUNCTION_USE
                  || failure.code() == ErrorCode.WINDOW_FUNCTION_MISPLACED)
          ? new SqlException(ErrorCode.WRONG_GROUP_FIELD, item.label)
          : failure;
    } finally {
      item.beingBound = false;
    }
  }

  /** The items with each star replaced by its columns, and their labels as their text. */
  List<Query.Item> expanded() {
    return items.stream()
        .<Query.Item>map(
            item ->
                new Query.Value(
                    item.syntax != null ? item.syntax : requireNonNull(item.bound).qualifiedName(),
                    item.alias == null ? null : item.label,
                    item.label))
        .toList();
  }

  /** A column of {@code information_schema} keeps its own spelling, however it is written. */
  private static Field labelled(Field column, Item item) {
    Field.Origin origin = column.origin();
    boolean keepsName =
        item.alias == null
            && origin != null
            && origin.table().isSystem()
            && origin.table().database().equals("information_schema");
    return column.labelled(keepsName ? column.name() : item.label);
  }

  List<Expression> values() {
    return items.stream().flatMap(item -> Stream.ofNullable(item.bound)).map(Field::value).toList();
  }

  /** The item that a bare name is the label of, or null. */
  @Nullable Field find(Expr.Name name, QueryBlock block) {
    if (name.table() != null) {
      return null;
    }
    List<Field> matches = new ArrayList<>();
    for (Item item : items) {
      boolean isVisible =
          !item.beingBound && (item.bound != null || block.clause == Clause.GROUP_BY);
      if (isVisible && item.label.equalsIgnoreCase(name.column())) {
        matches.add(valueFor(item, block));
        // As in MySQL, only columns can be ambiguous: the first computed item ends the search.
        if (!item.isColumn()) {
          Field.find(matches.subList(0, matches.size() - 1), name, block.clause);
          return matches.get(matches.size() - 1);
        }
      }
    }
    return Field.find(matches, name, block.clause);
  }

  /** Fails if the name is the label of different columns, even though it may mean neither. */
  void checkUnambiguous(Expr.Name name, QueryBlock block) {
    List<Field> columns = new ArrayList<>();
    for (Item item : items) {
      if (name.table() == null && item.label.equalsIgnoreCase(name.column())) {
        if (!item.isColumn()) {
          break;
        }
        columns.add(item.bound != null ? item.bound : bindAfresh(item, block));
      }
    }
    Field.find(columns, name, block.clause);
  }

  /** What a subquery in the list means by the label of another item, or null. */
  @Nullable Field findFromItem(Expr.Name name, QueryBlock block) {
    Field found = find(name, block);
    if (found != null
        && !Collections.disjoint(found.value().columns(), block.aggregates.values())) {
      throw new SqlException(ErrorCode.ILLEGAL_REFERENCE, name, "reference to group function");
    } else if (found == null
        && name.table() == null
        && Lists.anyMatch(
            items, item -> item.label.equalsIgnoreCase(name.column()) && item.alias != null)) {
      throw new SqlException(ErrorCode.ILLEGAL_REFERENCE, name, "forward reference in item list");
    }
    return found;
  }

  /** The item that an integer in GROUP BY or ORDER BY is the position of; else null. */
  @Nullable Field atPosition(Expr expression, QueryBlock block) {
    int position = position(expression, items.size(), block.clause);
    return position < 0 ? null : valueFor(items.get(position), block);
  }

  /** The position among that many items that an integer stands for, from zero; else -1. */
  static int position(Expr expression, int count, Clause clause) {
    if (!(expression instanceof Expr.Literal literal) || literal.kind() != LiteralKind.INTEGER) {
      return -1;
    }
    BigInteger position = new BigInteger(literal.text());
    if (position.signum() == 0 || position.compareTo(BigInteger.valueOf(count)) > 0) {
      throw new SqlException(ErrorCode.BAD_FIELD, position, clause.label);
    }
    return position.intValue() - 1;
  }

  private Field valueFor(Item item, QueryBlock block) {
    if (block.insideAggregate) {
      return bindAfresh(item, block); // its subqueries must run before the grouping
    }
    if (item.bound == null) {
      Field field = bindAfresh(item, block);
      Expression value = Functions.settle(field.value());
      if (block.rollup && value instanceof Constant) {
        value = constantKeys.computeIfAbsent(value, block::asColumn);
      } else if (block.rollup
          && block.clause == Clause.GROUP_BY
          && block.groupKeys.contains(value)) {
        value = block.asColumn(value); // it is rolled up before the key that it repeats
      }
      item.bound = field.withValue(value);
    }
    return item.bound;
  }

  /** The finished items, as the columns of a table that is made from them are declared. */
  List<Field> declared(List<Field> finished, boolean strict) {
    List<Field> fields = new ArrayList<>();
    for (Item item : items) {
      Field field = finished.get(fields.size());
      Expr syntax = item.syntax;
      fields.add(
          syntax == null || syntax instanceof Expr.Name
              ? field
              : field.withValue(DeclaredColumns.of(syntax, field.value(), strict)));
    }
    return fields;
  }
}
