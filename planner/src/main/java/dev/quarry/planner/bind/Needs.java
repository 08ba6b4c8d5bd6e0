package dev.quarry.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.planner.PlanningContext;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The privileges that a statement takes. Each is checked as it is found, so that no error tells of
 * something that the user may not see, and they are kept for the later uses of a cached plan.
 */
final class Needs {
  private static final Set<Privilege> TO_LOCK =
      Set.of(Privilege.UPDATE, Privilege.DELETE, Privilege.LOCK_TABLES);

  private final PlanningContext context;
  private final Set<Need> found = new LinkedHashSet<>();
  private Asker asker = new Asker(null, null);

  /** Whose query is being bound: see {@link Need}. */
  private record Asker(@Nullable View within, @Nullable AccountName definer) {}

  /** Stands between a field and the statement, and knows what each use of it takes. */
  final class Guard {
    private final Asker owner = asker;
    private final Target column;
    private @Nullable Privilege lastNeeded;

    private Guard(Target column) {
      this.column = column;
    }

    void needOnColumn(Privilege privilege) {
      if (privilege == lastNeeded) {
        return;
      }
      add(Set.of(privilege), privilege.sqlName(), column, owner);
      lastNeeded = privilege;
    }

    void needOnTable(Privilege privilege) {
      add(Set.of(privilege), privilege.sqlName(), column.withColumn(""), owner);
    }
  }

  Needs(PlanningContext context) {
    this.context = context;
  }

  List<Need> all() {
    return List.copyOf(found);
  }

  /** Null while the session's own rights count. */
  @Nullable AccountName definer() {
    return asker.definer;
  }

  private void add(Set<Privilege> anyOf, String command, Target target, Asker who) {
    Need need = new Need(anyOf, command, target, who.within, who.definer);
    if (found.add(need)) {
      context.authorize(need);
    }
  }

  /** Whether a table exists is not for everyone to know. */
  void toName(String database, String table, String command) {
    if (!(context.schema().relation(database, table) instanceof Table own && own.isTemporary())) {
      add(Need.ANY_ON_TABLE, command, Target.of(database, table), asker);
    }
  }

  void toExecute(ProgramName routine) {
    add(Set.of(Privilege.EXECUTE), Privilege.EXECUTE.sqlName(), routine.target(), asker);
  }

  void toRead(Relation relation, boolean forUpdate) {
    if (isGuarded(relation)) {
      Target target = Target.of(relation.database(), relation.name());
      add(Set.of(Privilege.SELECT), "SELECT", target, asker);
      if (forUpdate) {
        add(TO_LOCK, "SELECT with locking clause", target, asker);
      }
    }
  }

  private static boolean isGuarded(Relation relation) {
    return !(relation instanceof Table table && table.isTemporary());
  }

  /** Puts a guard on each field of a table or view that the query being bound has named. */
  Source guard(Source source) {
    Relation relation = requireNonNull(source.relation());
    if (!isGuarded(relation)) {
      return source;
    }
    List<Field> fields =
        Lists.map(
            source.rows().fields(),
            field ->
                field.withGuard(
                    new Guard(new Target(relation.database(), relation.name(), field.name()))));
    return new Source(
        source.alias(), relation, new BoundQuery(source.rows().plan(), fields), source.merged());
  }

  /** Where columns are used without being named, as by a star, the error names none either. */
  static void unnamed(Runnable uses) {
    try {
      uses.run();
    } catch (SqlException refusal) {
      throw refusal.code() != ErrorCode.COLUMN_ACCESS_DENIED
          ? refusal
          : new SqlException(
              ErrorCode.TABLE_ACCESS_DENIED,
              refusal.argument(0),
              refusal.argument(1),
              refusal.argument(2),
              refusal.argument(4));
    }
  }

  /** Binds a view's query with the rights that the view runs under. */
  <T> T inside(View view, Supplier<T> binder) {
    Asker outside = asker;
    asker =
        new Asker(
            view,
            view.declaration().runsAsInvoker() ? outside.definer : view.declaration().definer());
    try {
      return binder.get();
    } finally {
      asker = outside;
    }
  }
}
