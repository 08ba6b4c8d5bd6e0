package dev.quarry.engine.ddl.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.schema.Column;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what a statement says of one column into a column. */
final class ColumnDefinitions {
  private ColumnDefinitions() {}

  static Column column(
      int id, Ddl.ColumnDefinition definition, Collation inherited, EvaluationContext evaluation) {
    String name = definition.name();
    SqlType type = ColumnTypes.resolve(name, definition.type(), inherited);
    type = ColumnTypes.fitted(name, type, definition.defaultValue() != null, evaluation);
    checkMembers(name, type, evaluation);
    if (definition.autoIncrement()
        && (!type.kind().isInteger()
            || type.kind() == TypeKind.BIT
            || type.kind() == TypeKind.YEAR)) {
      throw new SqlException(ErrorCode.WRONG_FIELD_SPECIFIER, name);
    }
    Column.Formula generation = generation(definition);
    if (definition.onUpdate() != null && !Defaults.suitsAsTimestamp(definition.onUpdate(), type)) {
      throw new SqlException(ErrorCode.INVALID_ON_UPDATE, name);
    }
    boolean nullable =
        Objects.requireNonNullElse(definition.nullable(), !definition.autoIncrement());
    Column column =
        new Column(
                id,
                name,
                type,
                nullable,
                null,
                definition.autoIncrement(),
                Comments.COLUMN.checked(definition.comment(), name, evaluation))
            .withComputation(definition.onUpdate() != null, generation)
            .withSpelling(
                new Column.Spelling(definition.type().namesCollation(), definition.hints()))
            .withVisibility(
                definition.visible() ? Column.Visibility.VISIBLE : Column.Visibility.INVISIBLE);
    return column.withDefault(Defaults.canonicalSql(column, definition.defaultValue(), evaluation));
  }

  /** Outside strict mode, equal members get only a note. */
  private static void checkMembers(String column, SqlType type, EvaluationContext evaluation) {
    int duplicate =
        type.kind().isEnumeration() ? type.members().firstDuplicate(type.collation()) : -1;
    if (duplicate < 0) {
      return;
    }
    Object[] details = {column, new String(type.members().get(duplicate), UTF_8), type.kind()};
    if (SqlMode.isStrict(evaluation.sqlMode())) {
      throw new SqlException(ErrorCode.DUPLICATE_MEMBER, details);
    }
    evaluation.report(Warning.Level.NOTE, ErrorCode.DUPLICATE_MEMBER, details);
  }

  private static Column.@Nullable Formula generation(Ddl.ColumnDefinition definition) {
    if (definition.generation() == null) {
      return null;
    }
    if (definition.autoIncrement() || definition.onUpdate() != null) {
      throw new SqlException(
          ErrorCode.WRONG_USAGE,
          definition.autoIncrement() ? "AUTO_INCREMENT" : "ON UPDATE",
          "generated column");
    }
    return new Column.Formula(
        ExpressionUse.GENERATED.sql(definition.generation(), definition.name()),
        definition.stored());
  }
}
