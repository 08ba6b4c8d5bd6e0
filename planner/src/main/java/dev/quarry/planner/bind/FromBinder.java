package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.typing.Functions;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.logical.ColumnIds;
import dev.quarry.planner.logical.LogicalScan;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Locking;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Binds one FROM clause. Views and common table expressions are inlined at each use. */
final class FromBinder {
  /** As in MySQL. */
  private static final int MAX_TABLES = 61;

  private final Environment environment;
  private final Binding binding;
  private final LockingClauses lockingClauses;
  private final Set<TableName> aliases = new HashSet<>();

  /** The columns of the tables to the left, which a LATERAL table may read. */
  private List<Field> visibleLaterally = List.of();

  /** Whether views are merged where they can be. */
  private final boolean merges;

  private final List<Source> sources = new ArrayList<>();

  private FromBinder(Environment environment, LockingClauses lockingClauses, boolean merges) {
    this.merges = merges;
    this.environment = environment;
    this.binding = environment.binding();
    this.lockingClauses = lockingClauses;
  }

  static BoundQuery bind(Query.Select select, Environment environment) {
    LockingClauses clauses = new LockingClauses(select.locking());
    BoundQuery bound =
        select.from() == null
            ? BoundQuery.NO_TABLES
            : new FromBinder(environment, clauses, false).bind(select.from());
    clauses.checkAllMatched();
    return bound;
  }

  /** Binds the tables of a write, or those of a view beneath one. */
  static Sources bindMerged(TableReference from, Environment environment) {
    FromBinder binder = new FromBinder(environment, new LockingClauses(null), true);
    return new Sources(binder.bind(from), binder.sources);
  }

  /** A scan of all stored columns, with a field for each that SQL can name. */
  static BoundQuery scan(Table table, String alias, Locking locking, ColumnIds ids) {
    List<ColumnRef> output = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Column column : table.storedColumns()) {
      String shown = alias.equals(table.name()) ? column.name() : alias + "." + column.name();
      ColumnRef value = ids.create(shown, column.type(), column.nullable());
      output.add(value);
      if (table.columns().size() > fields.size()) {
        fields.add(
            new Field(
                table.database(),
                alias,
                column.name(),
                value,
                new Field.Origin(table, column),
                Field.Reach.ANY));
      }
    }
    int width = table.isSystem() ? fields.size() : output.size();
    return new BoundQuery(
        new LogicalScan(
            table,
            alias,
            table.storedColumns().subList(0, width),
            output.subList(0, width),
            locking),
        fields);
  }

  private BoundQuery bind(TableReference reference) {
    if (reference instanceof TableReference.Joined join) {
      BoundQuery left = joinOperand(join.left());
      List<Field> before = visibleLaterally;
      visibleLaterally =
          join.kind() == TableReference.Kind.RIGHT ? before : Plans.concat(before, left.fields());
      BoundQuery right = joinOperand(join.right());
      visibleLaterally = before;
      return new JoinBinder(join, environment).bind(left, right);
    }
    binding.countTableUse();
    Source source =
        reference instanceof TableReference.Named named
            ? named(
                named.name(),
                Objects.requireNonNullElse(named.alias(), named.name().name()),
                named.partitions())
            : computed(reference);
    if (reference instanceof TableReference.Named named && !named.hintedIndexes().isEmpty()) {
      IndexHints.check(named.hintedIndexes(), source);
    }
    if (binding.subqueryTables != null) {
      binding.subqueryTables.addAll(source.leaves());
    }
    sources.add(source);
    return source.rows();
  }

  /** A join needs the fields of a merged view as columns, which it may have to pad with NULLs. */
  private BoundQuery joinOperand(TableReference reference) {
    BoundQuery rows = bind(reference);
    if (!merges || reference instanceof TableReference.Joined) {
      return rows;
    }
    Source source = sources.remove(sources.size() - 1);
    BoundQuery columns = rows.withColumnsForFields(binding.ids);
    sources.add(new Source(source.alias(), source.relation(), columns, source.merged()));
    return columns;
  }

  private Source computed(TableReference reference) {
    BoundQuery rows = rowsOf(reference);
    return new Source(rows.fields().get(0).table(), null, rows, null);
  }

  private BoundQuery rowsOf(TableReference reference) {
    if (reference instanceof TableReference.JsonTable table) {
      claim(environment.database(), table.alias());
      return rename(
          new JsonTableBinder(new QueryBlock(lateralScope(), List.of(), Clause.FROM)).bind(table),
          "",
          table.alias(),
          List.of());
    }
    if (reference instanceof TableReference.File file) {
      claim(environment.database(), file.alias());
      return rename(FileBinder.bind(file, binding), "", file.alias(), List.of());
    }
    TableReference.Derived derived = (TableReference.Derived) reference;
    if (derived.alias() == null) {
      throw new SqlException(ErrorCode.DERIVED_MUST_HAVE_ALIAS);
    }
    claim(environment.database(), derived.alias());
    Environment scope = derived.lateral() ? lateralScope() : environment;
    return rename(
        QueryBinder.bindTable(derived.query(), scope.insideWrite(false)),
        "",
        derived.alias(),
        derived.columns());
  }

  private Environment lateralScope() {
    return environment.inside(
        new QueryBlock(environment, visibleLaterally, Clause.FROM), environment.freesLiterals());
  }

  private Source named(TableName name, String alias, List<String> partitionNames) {
    Environment.CommonTable common = environment.commonTable(name);
    if (common != null) {
      if (!partitionNames.isEmpty()) {
        throw new SqlException(ErrorCode.PARTITION_CLAUSE_WITHOUT_PARTITIONS);
      }
      claim(environment.database(), alias);
      BoundQuery query = binding.commonTables.use(common);
      return new Source(alias, null, rename(query, "", alias, common.definition().columns()), null);
    }
    Relation relation = binding.relation(name, environment.database());
    Locking locking = claim(relation.database(), alias);
    if (!merges) {
      binding.needs.toRead(relation, locking.mode() == Locking.Mode.EXCLUSIVE);
    }
    List<Partition> partitions = PartitionBinder.named(partitionNames, relation);
    if (relation instanceof View view) {
      return binding.needs.guard(view(view, alias, locking));
    }
    Table table = (Table) relation;
    if (environment.insideWrite()) {
      binding.targets.checkReadable(table, table);
    }

    BoundQuery rows = scan(table, alias, binding.lock(table, locking, false), binding.ids);
    if (partitions != null) {
      rows = new BoundQuery(((LogicalScan) rows.plan()).withPartitions(partitions), rows.fields());
    }
    return binding.needs.guard(
        new Source(
            alias,
            table,
            binding.context.has(SqlMode.PAD_CHAR_TO_FULL_LENGTH) ? padded(rows) : rows,
            null));
  }

  /** The rows with the trailing spaces of their CHAR columns, which are not stored. */
  private BoundQuery padded(BoundQuery rows) {
    List<Field> fields =
        Lists.map(rows.fields(), field -> field.withValue(Functions.padded(field.value())));
    if (fields.equals(rows.fields())) {
      return rows;
    }
    if (merges) {
      throw SqlException.notSupported(
          "changing rows with a CHAR column under PAD_CHAR_TO_FULL_LENGTH");
    }
    return BoundQuery.project(rows.plan(), fields, binding.ids);
  }

  /** Returns how a table under that alias is to be locked. */
  private Locking claim(@Nullable String database, String alias) {
    if (!aliases.add(new TableName(database, alias))) {
      throw new SqlException(ErrorCode.NON_UNIQUE_TABLE, alias);
    }
    if (aliases.size() > MAX_TABLES) {
      throw new SqlException(ErrorCode.TOO_MANY_TABLES, MAX_TABLES);
    }
    return Objects.requireNonNullElse(lockingClauses.of(database, alias), binding.readLocking());
  }

  /**
   * As in MySQL, a view that cannot be merged is read like a copy: without a lock or a conflict.
   */
  private Source view(View view, String alias, Locking locking) {
    ViewBinder binder = new ViewBinder(view, alias, binding);
    boolean locks = !locking.equals(binding.readLocking());
    Source merged =
        merges || locks || environment.insideWrite() || binding.subqueryTables != null
            ? binder.merge()
            : null;
    if (merged == null) {
      return new Source(alias, view, binder.read(), null);
    }
    for (Source leaf : merged.leaves()) {
      if (leaf.relation() instanceof Table table && environment.insideWrite()) {
        binding.targets.checkReadable(table, view);
      }
    }
    if (merges) {
      return merged;
    }
    List<LogicalScan> scans =
        merged.leaves().stream().filter(Source::isTable).map(Source::scan).toList();
    BoundQuery rows = merged.rows();
    return new Source(
        alias,
        view,
        BoundQuery.project(
            binding.lock(rows.plan(), scans, locking, false), rows.fields(), binding.ids),
        merged.merged());
  }

  /** Makes a query a table. Its columns keep their labels if no names are given. */
  static BoundQuery rename(BoundQuery query, String database, String alias, List<String> names) {
    if (!names.isEmpty() && names.size() != query.fields().size()) {
      throw new SqlException(ErrorCode.VIEW_WRONG_LIST);
    }
    List<Field> fields = new ArrayList<>();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Field field : query.fields()) {
      String name = names.isEmpty() ? field.name() : names.get(fields.size());
      if (!taken.add(name)) {
        throw new SqlException(ErrorCode.DUPLICATE_FIELD_NAME, name);
      }
      fields.add(new Field(database, alias, name, field.value(), field.origin(), Field.Reach.ANY));
    }
    return new BoundQuery(query.plan(), fields);
  }
}
