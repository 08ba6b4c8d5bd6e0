package dev.quarry.engine.ddl.text;

import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.JsonColumn;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.bind.Resolutions;
import dev.quarry.types.Lists;
import dev.quarry.types.error.SqlException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prints a query as MySQL keeps it for a view. With its stars expanded and its names qualified, it
 * keeps its meaning when its tables gain columns.
 */
public final class QueryText {
  private final Resolutions resolutions;
  private final @Nullable String impliedDatabase;
  private final QueryExpressions expressions = new QueryExpressions(this);

  /** The tables that have no alias, whose columns are printed with their database. */
  private final Set<SchemaName> unaliased = new HashSet<>();

  /** Which select items get an alias. */
  private enum Labels {
    ALL,
    ONLY_WRITTEN
  }

  /**
   * A printer for one query.
   *
   * @param impliedDatabase the one to leave out of names, if any
   */
  public QueryText(Resolutions resolutions, @Nullable String impliedDatabase) {
    this.resolutions = resolutions;
    this.impliedDatabase = impliedDatabase;
  }

  /**
   * The whole query.
   *
   * @param labels for the query's columns
   */
  public String print(Query query, List<String> labels) {
    return query(query, Labels.ALL, labels);
  }

  /** The name of the stored function that an expression calls, or null if it is no such call. */
  @Nullable String function(Expr call) {
    Routine function = resolutions.function(call);
    if (function == null) {
      return null;
    }
    boolean bare = call instanceof Expr.Operation && function.database().equals(impliedDatabase);
    return (bare ? "" : SchemaName.quote(function.database()) + ".")
        + SchemaName.quote(function.name());
  }

  String subquery(Query query) {
    return "(" + query(query, Labels.ONLY_WRITTEN, List.of()) + ")";
  }

  private String derived(Query query) {
    return "(" + query(query, Labels.ALL, List.of()) + ")";
  }

  /**
   * @param imposed labels in place of those of the first SELECT, or none
   */
  private String query(Query query, Labels labels, List<String> imposed) {
    if (query instanceof Query.Select select) {
      return select(select, labels, imposed);
    } else if (query instanceof Query.With with) {
      return with.tables().stream()
              .map(
                  table ->
                      SchemaName.quote(table.name())
                          + names(table.columns())
                          + " as "
                          + derived(table.query()))
              .collect(
                  Collectors.joining(
                      ", ", with.tables().get(0).recursive() ? "with recursive " : "with ", " "))
          + (with.query() instanceof Query.With
              ? operand(with.query(), labels, imposed)
              : query(with.query(), labels, imposed));
    } else if (query instanceof Query.Ordered ordered) {
      String rows = query(ordered.query(), Labels.ALL, imposed);
      return (ordered.query() instanceof Query.SetOperation ? rows : "(" + rows + ")")
          + order(
              ordered.orderBy(),
              key ->
                  key instanceof Expr.Name name
                      ? SchemaName.quote(name.column())
                      : expressions.print(key))
          + limit(ordered.limit());
    }
    Query.SetOperation operation = (Query.SetOperation) query;
    StringJoiner text =
        new StringJoiner(
            " "
                + operation.operator().name().toLowerCase(Locale.ROOT)
                + (operation.all() ? " all " : " "));
    for (Query operand : operation.operands()) {
      boolean isFirst = text.length() == 0;
      // A chain of unions is read from the left without parentheses.
      text.add(
          isFirst
                  && operand instanceof Query.SetOperation inner
                  && inner.operator() == operation.operator()
              ? query(operand, labels, imposed)
              : operand(operand, labels, isFirst ? imposed : List.of()));
    }
    return text.toString();
  }

  private String operand(Query query, Labels labels, List<String> imposed) {
    String text = query(query, labels, imposed);
    return query instanceof Query.Select select
            && select.orderBy().isEmpty()
            && select.limit() == null
            && select.reporting().limitBy() == null
        ? text
        : "(" + text + ")";
  }

  private String select(Query.Select select, Labels labels, List<String> imposed) {
    // First, since it tells which tables have aliases.
    String from = select.from() == null ? "" : " from " + table(select.from());
    List<Query.Item> items = resolutions.items(select);
    StringJoiner list =
        new StringJoiner(",", select.distinct() ? "select distinct " : "select ", from);
    for (int i = 0; i < items.size(); i++) {
      list.add(item(items.get(i), labels, imposed.isEmpty() ? null : imposed.get(i)));
    }
    StringBuilder text = new StringBuilder(list.toString());
    if (select.where() != null) {
      text.append(from.isEmpty() ? " from DUAL where " : " where ")
          .append(expressions.condition(select.where()));
    }
    text.append(groupBy(select, items));
    if (select.having() != null) {
      text.append(" having ").append(expressions.condition(select.having()));
    }
    if (!select.windows().isEmpty()) {
      text.append(
          select.windows().stream()
              .map(
                  window ->
                      SchemaName.quote(window.name()) + " AS " + expressions.window(window.spec()))
              .collect(Collectors.joining(", ", " window ", "")));
    }
    Query.Reporting reporting = select.reporting();
    if (reporting.qualify() != null) {
      text.append(" qualify ").append(expressions.condition(reporting.qualify()));
    }
    text.append(order(select.orderBy(), key -> key(key, items)));
    if (reporting.limitBy() != null) {
      text.append(limit(reporting.limitBy().limit()))
          .append(
              reporting.limitBy().keys().stream()
                  .map(key -> key(key, items))
                  .collect(Collectors.joining(",", " by ", "")));
    }
    return text + limit(select.limit());
  }

  private String groupBy(Query.Select select, List<Query.Item> items) {
    List<String> keys = select.groupBy().stream().map(key -> key(key, items)).toList();
    List<List<Integer>> sets = select.reporting().groupingSets();
    if (sets.isEmpty()) {
      return keys.isEmpty()
          ? ""
          : " group by " + String.join(",", keys) + (select.rollup() ? " with rollup" : "");
    }
    boolean totals = select.reporting().totals();
    return sets.subList(0, sets.size() - (totals ? 1 : 0)).stream()
        .map(set -> set.stream().map(keys::get).collect(Collectors.joining(",", "(", ")")))
        .collect(
            Collectors.joining(",", " group by grouping sets (", totals ? ") with totals" : ")"));
  }

  private String fill(Query.@Nullable Fill fill) {
    return fill == null
        ? ""
        : " with fill"
            + (fill.from() == null ? "" : " from " + expressions.print(fill.from()))
            + (fill.to() == null ? "" : " to " + expressions.print(fill.to()))
            + (fill.step() == null
                ? ""
                : fill.unit() == null
                    ? " step " + expressions.print(fill.step())
                    : " step interval " + expressions.print(fill.step()) + " " + fill.unit());
  }

  /** A star is left only in a common table expression that nothing uses. */
  private String item(Query.Item item, Labels labels, @Nullable String imposed) {
    if (item instanceof Query.Star star) {
      return star.table() == null ? "*" : SchemaName.quote(star.table().name()) + ".*";
    }
    Query.Value value = (Query.Value) item;
    String label =
        imposed != null
            ? imposed
            : value.alias() != null || labels == Labels.ONLY_WRITTEN ? value.alias() : value.text();
    return expressions.print(value.expression())
        + (label == null ? "" : " AS " + SchemaName.quote(label));
  }

  /**
   * A key of GROUP BY or ORDER BY. One that stands for a selected column is printed as that column.
   */
  private String key(Expr key, List<Query.Item> items) {
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Query.Value item
          && item.expression() instanceof Expr.Name column) {
        boolean byPosition =
            key instanceof Expr.Literal number
                && number.kind() == LiteralKind.INTEGER
                && number.text().equals(Integer.toString(i + 1));
        boolean byLabel =
            key instanceof Expr.Name name
                && name.table() == null
                && resolutions.column(name).table() == null
                && item.alias() == null
                && column.column().equalsIgnoreCase(name.column());
        if ((byPosition || byLabel) && resolutions.column(column).table() != null) {
          return column(column);
        }
      }
    }
    return expressions.print(key);
  }

  private String order(List<Query.Order> keys, Function<Expr, String> printer) {
    return keys.isEmpty()
        ? ""
        : keys.stream()
            .map(
                key ->
                    printer.apply(key.expression())
                        + (key.descending() ? " desc" : "")
                        + fill(key.fill()))
            .collect(Collectors.joining(",", " order by ", ""));
  }

  private String limit(Query.@Nullable Limit limit) {
    return limit == null
        ? ""
        : " limit "
            + (limit.offset() == null ? "" : expressions.print(limit.offset()) + ",")
            + expressions.print(limit.count());
  }

  String column(Expr.Name written) {
    Expr.Name name = resolutions.column(written);
    if (name.table() == null) {
      return SchemaName.quote(name.column());
    }
    boolean inFull =
        name.database() != null
            && unaliased.contains(new SchemaName(name.database(), name.table()));
    return qualified(inFull ? name.database() : null, name.table())
        + "."
        + SchemaName.quote(name.column());
  }

  private String qualified(@Nullable String database, String table) {
    return (database == null || database.equals(impliedDatabase)
            ? ""
            : SchemaName.quote(database) + ".")
        + SchemaName.quote(table);
  }

  private String table(TableReference reference) {
    if (reference instanceof TableReference.Named named) {
      Relation relation = resolutions.relation(named.name());
      String database = relation == null ? named.name().database() : relation.database();
      String name = named.name().name();
      String partitions =
          named.partitions().isEmpty()
              ? ""
              : " PARTITION ("
                  + String.join(",", Lists.map(named.partitions(), SchemaName::quote))
                  + ")";
      if (named.alias() != null && !named.alias().equals(name)) {
        return qualified(database, name) + partitions + " " + SchemaName.quote(named.alias());
      } else if (database != null) {
        unaliased.add(new SchemaName(database, name));
      }
      return qualified(database, name) + partitions;
    } else if (reference instanceof TableReference.Derived derived) {
      return (derived.lateral() ? "lateral " : "")
          + derived(derived.query())
          + " "
          + SchemaName.quote(Objects.requireNonNullElse(derived.alias(), ""))
          + names(derived.columns());
    } else if (reference instanceof TableReference.File) {
      throw SqlException.notSupported("FILE() in a view");
    } else if (reference instanceof TableReference.JsonTable json) {
      return "json_table("
          + expressions.print(json.document())
          + ", "
          + jsonRows(json.rows())
          + ") "
          + SchemaName.quote(json.alias());
    }
    return join((TableReference.Joined) reference);
  }

  private String join(TableReference.Joined join) {
    String left = table(join.left());
    String right = table(join.right());
    Expr on = resolutions.condition(join);
    String tables =
        switch (join.kind()) {
          case INNER -> left + " join " + right;
          case LEFT -> left + " left join " + right;
          case RIGHT -> right + " left join " + left;
        };
    boolean needsCondition = join.kind() != TableReference.Kind.INNER;
    return "("
        + tables
        + (on != null
            ? " on(" + expressions.condition(on) + ")"
            : needsCondition ? " on(true)" : "")
        + ")";
  }

  private String jsonRows(JsonColumn.Nested rows) {
    return rows.columns().stream()
        .map(this::jsonColumn)
        .collect(Collectors.joining(", ", expressions.print(rows.path()) + " columns (", ")"));
  }

  private String jsonColumn(JsonColumn column) {
    if (column instanceof JsonColumn.Ordinality ordinality) {
      return SchemaName.quote(ordinality.name()) + " for ordinality";
    } else if (column instanceof JsonColumn.Nested nested) {
      return "nested path " + jsonRows(nested);
    }
    JsonColumn.AtPath value = (JsonColumn.AtPath) column;
    DataType type = value.type();
    String collation =
        type.collation() == null
            ? ""
            : type.collation().equals(DataType.BINARY_ATTRIBUTE)
                ? " binary"
                : " collate " + type.collation();
    return SchemaName.quote(value.name())
        + " "
        + type.type()
        + (type.characterSet() == null ? "" : " character set " + type.characterSet())
        + collation
        + (value.exists() ? " exists path " : " path ")
        + expressions.print(value.path())
        + expressions.fallbacks(value);
  }

  static String names(List<String> names) {
    return names.isEmpty()
        ? ""
        : names.stream().map(SchemaName::quote).collect(Collectors.joining(",", " (", ")"));
  }
}
