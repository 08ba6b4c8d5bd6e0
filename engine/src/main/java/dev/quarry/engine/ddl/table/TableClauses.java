package dev.quarry.engine.ddl.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.ForeignKey;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.StorageOption;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.CollationNames;
import dev.quarry.engine.ddl.DdlContext;
import dev.quarry.engine.ddl.Names;
import dev.quarry.engine.ddl.text.ExpressionText;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.parser.ast.Alteration;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies the clauses of CREATE TABLE or ALTER TABLE to a draft, in the order that MySQL does:
 * options, drops, columns, and then what is added.
 */
final class TableClauses {
  private final TableDraft draft;
  private final List<Alteration> clauses;
  private final DdlContext context;

  TableClauses(TableDraft draft, List<Alteration> clauses, DdlContext context) {
    this.draft = draft;
    this.clauses = clauses;
    this.context = context;
  }

  /** The clauses of one kind, in the order written. */
  static <T extends Alteration> List<T> only(Class<T> kind, List<Alteration> clauses) {
    return clauses.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /**
   * The value below the one that AUTO_INCREMENT= asks to be next, or null if there is no such
   * option.
   */
  static @Nullable Long lastAutoIncrement(List<Alteration> clauses) {
    return only(Alteration.SetOptions.class, clauses).stream()
        .map(set -> set.options().autoIncrement())
        .filter(Objects::nonNull)
        .reduce((first, second) -> second)
        .map(next -> next == 0 ? 0 : next - 1)
        .orElse(null);
  }

  /**
   * The names of the parents of the foreign keys that the clauses add to a table in that database.
   */
  static List<SchemaName> parents(List<Alteration> clauses, String database) {
    return only(Alteration.AddForeignKey.class, clauses).stream()
        .map(key -> new SchemaName(key.parent().databaseOr(database), key.parent().name()))
        .toList();
  }

  /**
   * @param databaseCollation what the character set DEFAULT stands for
   */
  void apply(Collation databaseCollation) {
    List<Alteration.SetOptions> options = only(Alteration.SetOptions.class, clauses);
    List<String> sets =
        options.stream()
            .map(set -> set.options().characterSet())
            .filter(set -> set != null && !set.equals("default"))
            .map(set -> CharacterSet.named(set).sqlName())
            .distinct()
            .toList();
    if (sets.size() > 1) {
      throw new SqlException(
          ErrorCode.CONFLICTING_DECLARATIONS,
          "CHARACTER SET " + sets.get(0),
          "CHARACTER SET " + sets.get(1));
    }
    options.forEach(set -> setOptions(set.options(), databaseCollation));
    only(Alteration.Drop.class, clauses).forEach(this::drop);
    alterIndexes();
    int indexCount = draft.indexes.size();
    new ColumnClauses(draft, context.evaluation()).apply(clauses);
    if (draft.indexes.size() < indexCount) { // some have gone with their columns
      only(Alteration.ShowIndex.class, clauses)
          .forEach(show -> positionOf(show.name(), indexNames()));
    }
    if (options.stream().anyMatch(Alteration.SetOptions::convert)) {
      draft.columns.replaceAll(this::converted);
    }
    only(Alteration.AddIndex.class, clauses)
        .forEach(add -> SpatialIndexes.checkNew(add.index(), draft));
    only(Alteration.AddIndex.class, clauses).forEach(add -> addIndex(add.index()));
    only(Alteration.AddForeignKey.class, clauses).forEach(this::addForeignKey);
    only(Alteration.AddCheck.class, clauses).forEach(this::addCheck);
    only(Alteration.Enforce.class, clauses).forEach(this::enforce);
    new PartitionClauses(draft, context.evaluation()).apply(PartitionClauses.among(clauses));
  }

  private void setOptions(Ddl.TableOptions options, Collation databaseCollation) {
    draft.collation =
        "default".equals(options.characterSet())
            ? CollationNames.resolve(null, options.collation(), databaseCollation)
            : CollationNames.resolve(options.characterSet(), options.collation(), draft.collation);
    if (options.comment() != null) {
      draft.comment = Comments.TABLE.checked(options.comment(), draft.name, context.evaluation());
    }
    if ("FIXED".equals(options.storage().get(StorageOption.ROW_FORMAT.name()))) {
      throw new SqlException(ErrorCode.ILLEGAL_OPTION, draft.name);
    }
    options
        .storage()
        .forEach((name, value) -> draft.storageOptions.put(StorageOption.valueOf(name), value));
    draft.storageOptions.values().removeIf(String::isEmpty);
    if (options.unknownEngine() != null) {
      context.failUnless(
          !context.evaluation().has(SqlMode.NO_ENGINE_SUBSTITUTION),
          ErrorCode.UNKNOWN_ENGINE,
          options.unknownEngine());
    }
  }

  /** A TEXT column grows, so that it still holds as many characters. */
  private Column converted(Column column) {
    SqlType type = column.type();
    if (type.collation() == Collation.BINARY
        || !(type.kind().isString() || type.kind().isEnumeration())) {
      return column;
    }
    long bytes =
        type.length()
            / type.collation().characterSet().maxBytes()
            * draft.collation.characterSet().maxBytes();
    return column.withType(
        type.kind() == TypeKind.TEXT
            ? ColumnTypes.text(Math.max(bytes, type.length()), draft.collation)
            : ColumnTypes.fitted(
                column.name(),
                type.withCollation(draft.collation),
                column.defaultSql() != null,
                context.evaluation()),
        column.nullable());
  }

  private void drop(Alteration.Drop drop) {
    String name = drop.name();
    Alteration.Kind kind = kindOf(drop.kind(), name);
    boolean found =
        switch (kind) {
          case INDEX -> draft.indexes.removeIf(index -> name.equalsIgnoreCase(index.name()));
          case FOREIGN_KEY -> draft.foreignKeys.removeIf(key -> name.equalsIgnoreCase(key.name()));
          case CHECK, CONSTRAINT ->
              draft.checks.removeIf(check -> name.equalsIgnoreCase(check.name()));
        };
    if (!found) {
      throw new SqlException(
          kind == Alteration.Kind.CHECK
              ? ErrorCode.CHECK_NOT_FOUND
              : ErrorCode.CANNOT_DROP_FIELD_OR_KEY,
          name);
    }
  }

  /** Finds out what CONSTRAINT stands for. */
  private Alteration.Kind kindOf(Alteration.Kind written, String name) {
    if (written != Alteration.Kind.CONSTRAINT) {
      return written;
    }
    List<Alteration.Kind> kinds = new ArrayList<>();
    if (draft.indexes.stream()
        .anyMatch(
            index ->
                name.equalsIgnoreCase(index.name())
                    && (index.kind() == Ddl.IndexKind.PRIMARY
                        || index.kind() == Ddl.IndexKind.UNIQUE))) {
      kinds.add(Alteration.Kind.INDEX);
    }
    if (draft.foreignKeys.stream().anyMatch(key -> name.equalsIgnoreCase(key.name()))) {
      kinds.add(Alteration.Kind.FOREIGN_KEY);
    }
    if (draft.checks.stream().anyMatch(check -> name.equalsIgnoreCase(check.name()))) {
      kinds.add(Alteration.Kind.CHECK);
    }
    if (kinds.size() != 1) {
      throw new SqlException(
          kinds.isEmpty() ? ErrorCode.CONSTRAINT_NOT_FOUND : ErrorCode.AMBIGUOUS_CONSTRAINT,
          name,
          "DROP");
    }
    return kinds.get(0);
  }

  private void alterIndexes() {
    List<String> names = new ArrayList<>(indexNames());
    for (Alteration.ShowIndex show : only(Alteration.ShowIndex.class, clauses)) {
      int position = positionOf(show.name(), names);
      Ddl.IndexDefinition old = draft.indexes.get(position);
      draft.indexes.set(
          position,
          new Ddl.IndexDefinition(
              old.kind(), old.name(), old.parts(), old.comment(), old.hints(), show.visible()));
    }
    for (Alteration.RenameIndex rename : only(Alteration.RenameIndex.class, clauses)) {
      if (rename.name().equalsIgnoreCase(Index.PRIMARY_NAME)) {
        throw new SqlException(ErrorCode.WRONG_INDEX_NAME, rename.name());
      }
      int position = positionOf(rename.name(), names);
      names.set(position, "");
      Ddl.IndexDefinition old = draft.indexes.get(position);
      Ddl.IndexKind kind = old.kind() == Ddl.IndexKind.IMPLICIT ? Ddl.IndexKind.PLAIN : old.kind();
      draft.indexes.set(
          position,
          new Ddl.IndexDefinition(
              kind, rename.newName(), old.parts(), old.comment(), old.hints(), old.visible()));
    }
  }

  private List<String> indexNames() {
    return draft.indexes.stream().map(index -> requireNonNull(index.name())).toList();
  }

  private int positionOf(String index, List<String> names) {
    int position = Iterables.indexOf(names, index::equalsIgnoreCase);
    if (position < 0) {
      throw new SqlException(ErrorCode.KEY_DOES_NOT_EXIST, index, draft.name);
    }
    return position;
  }

  /**
   * An expression becomes a hidden generated column, which gets its type when the draft is
   * finished.
   */
  private void addIndex(Ddl.IndexDefinition index) {
    List<Ddl.IndexPart> parts = new ArrayList<>(index.parts());
    for (int i = 0; i < parts.size(); i++) {
      if (!(parts.get(i).value() instanceof Expr.Name)) {
        String sql =
            ExpressionUse.INDEX.sql(
                parts.get(i).value(),
                Objects.requireNonNullElse(index.name(), IndexDefinitions.EXPRESSION_NAME));
        int id = draft.newColumnId();
        Column hidden =
            Column.of(id, "!hidden!" + id, SqlType.BIGINT, true)
                .withComputation(false, new Column.Formula(sql, false))
                .withVisibility(Column.Visibility.HIDDEN);
        draft.columns.add(hidden);
        parts.set(i, new Ddl.IndexPart(hidden.name(), 0, parts.get(i).descending()));
      }
    }
    if (index.name() != null) {
      Names.checkLength(index.name());
    }
    String comment =
        Comments.INDEX.checked(index.comment(), String.valueOf(index.name()), context.evaluation());
    draft.indexes.add(
        new Ddl.IndexDefinition(
            index.kind(), index.name(), parts, comment, index.hints(), index.visible()));
  }

  private void addForeignKey(Alteration.AddForeignKey add) {
    if (draft.temporary) {
      throw new SqlException(ErrorCode.CANNOT_ADD_FOREIGN_KEY);
    }
    if (add.columns().size() != add.parentColumns().size()) {
      throw new SqlException(
          ErrorCode.WRONG_FOREIGN_KEY_DEFINITION,
          Objects.requireNonNullElse(add.name(), "foreign key without name"));
    }
    String name =
        add.name() != null
            ? add.name()
            : draft.nextName("_ibfk_", draft.foreignKeys.stream().map(ForeignKey::name));
    Names.checkLength(name);
    Names.checkLength(add.parent().databaseOr(draft.database));
    Names.require(add.parent().name(), ErrorCode.WRONG_TABLE_NAME);
    add.parentColumns().forEach(column -> Names.require(column, ErrorCode.WRONG_COLUMN_NAME));
    SchemaName parent =
        new SchemaName(add.parent().databaseOr(draft.database), add.parent().name());
    List<Column> parentColumns =
        parent.equals(new SchemaName(draft.database, draft.name))
            ? draft.columns
            : context.catalog().catalog().schema().relation(parent) instanceof Table table
                ? table.columns()
                : List.of();
    List<String> columns =
        add.columns().stream().map(column -> Names.asDeclared(column, draft.columns)).toList();
    draft.foreignKeys.add(
        new ForeignKey(
            name,
            columns,
            parent.database(),
            add.parent().name(),
            add.parentColumns().stream()
                .map(column -> Names.asDeclared(column, parentColumns))
                .toList(),
            ForeignKey.Action.valueOf(add.onDelete()),
            ForeignKey.Action.valueOf(add.onUpdate())));
  }

  private void addCheck(Alteration.AddCheck add) {
    String name =
        add.name() != null
            ? add.name()
            : draft.nextName("_chk_", draft.checks.stream().map(Check::name));
    Names.checkLength(name);
    String sql = ExpressionUse.CHECK.sql(add.condition(), name);
    if (!ExpressionText.isPredicate(add.condition())) {
      throw new SqlException(ErrorCode.CHECK_NOT_BOOLEAN, name);
    }
    if (add.column() != null
        && !StoredExpression.parse(sql).columns().stream()
            .allMatch(add.column()::equalsIgnoreCase)) {
      throw new SqlException(ErrorCode.CHECK_READS_OTHER_COLUMN, name);
    }
    draft.checks.add(new Check(name, sql, add.enforced()));
  }

  private void enforce(Alteration.Enforce enforce) {
    if (kindOf(enforce.kind(), enforce.name()) != Alteration.Kind.CHECK) {
      throw new SqlException(ErrorCode.ENFORCEMENT_NOT_ALTERABLE, enforce.name());
    }
    int position =
        Iterables.indexOf(draft.checks, check -> check.name().equalsIgnoreCase(enforce.name()));
    if (position < 0) {
      throw new SqlException(ErrorCode.CHECK_NOT_FOUND, enforce.name());
    }
    Check old = draft.checks.get(position);
    draft.checks.set(position, new Check(old.name(), old.sql(), enforce.enforced()));
  }
}
