package dev.quarry.planner.bind;

import dev.quarry.catalog.program.Routine;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.PlanningContext;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What binding found the names, stars and USING clauses of one query to stand for, so that a view
 * can keep that meaning. Syntax is told apart by identity, and what was never bound stays as
 * written.
 */
public final class Resolutions {
  private final IdentityHashMap<Expr.Name, Expr.Name> columns = new IdentityHashMap<>();
  private final IdentityHashMap<TableName, Relation> relations = new IdentityHashMap<>();
  private final IdentityHashMap<Query.Select, List<Query.Item>> items = new IdentityHashMap<>();
  private final IdentityHashMap<TableReference.Joined, Expr> conditions = new IdentityHashMap<>();

  private final IdentityHashMap<Expr, Routine> functions = new IdentityHashMap<>();

  private Resolutions() {}

  public static Resolutions of(Query query, PlanningContext context) {
    Resolutions resolutions = new Resolutions();
    Binding binding = new Binding(context);
    binding.resolutions = resolutions;
    binding.describe(query);
    return resolutions;
  }

  /** The name with its table and database, unless it is an alias from a select list. */
  public Expr.Name column(Expr.Name written) {
    return columns.getOrDefault(written, written);
  }

  /** Null for a common table expression. */
  public @Nullable Relation relation(TableName written) {
    return relations.get(written);
  }

  /** The tables and views that the query names. */
  public List<Relation> relations() {
    return List.copyOf(relations.values());
  }

  /** The select list without stars. The text of each item is its label. */
  public List<Query.Item> items(Query.Select select) {
    return items.getOrDefault(select, select.items());
  }

  /** The ON condition, or the one that USING or NATURAL stands for. */
  public @Nullable Expr condition(TableReference.Joined join) {
    return conditions.getOrDefault(join, join.on());
  }

  /** The stored function that an expression is a call of, or null. */
  public @Nullable Routine function(Expr written) {
    return functions.get(written);
  }

  public List<Routine> functions() {
    return List.copyOf(functions.values());
  }

  void addFunction(Expr written, Routine function) {
    functions.put(written, function);
  }

  void addColumn(Expr.Name written, Field field) {
    columns.put(written, field.qualifiedName());
  }

  void addRelation(TableName written, Relation relation) {
    relations.put(written, relation);
  }

  void addItems(Query.Select select, List<Query.Item> expanded) {
    items.put(select, expanded);
  }

  void addCondition(TableReference.Joined join, List<Expr> equalities) {
    if (!equalities.isEmpty()) {
      conditions.put(
          join, equalities.size() == 1 ? equalities.get(0) : new Expr.Operation("and", equalities));
    }
  }
}
