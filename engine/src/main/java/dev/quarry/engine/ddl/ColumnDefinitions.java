package dev.quarry.engine.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.engine.ddl.text.StoredExpression;
import dev.quarry.expression.Constant;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.ResultColumn;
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
  /** The results of longer string expressions become TEXT. */
  private static final int LONGEST_RESULT_VARCHAR = 512;

  private ColumnDefinitions() {}

  static Column column(
      int id, Ddl.ColumnDefinition definition, Collation inherited, EvaluationContext evaluation) {
    String name = definition.name();
    SqlType type = ColumnTypes.resolve(name, definition.type(), inherited);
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
        new Column(id, name, type, nullable, null, definition.autoIncrement(), definition.comment())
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

  /** The column that CREATE TABLE ... SELECT makes for one of the query's. */
  static Column ofResult(int id, ResultColumn result, Schema schema) {
    Column origin =
        schema.relation(result.database(), result.originalTable()) instanceof Table table
            ? table.column(result.originalName())
            : null;
    if (origin != null && !origin.autoIncrement()) {
      String defaultSql =
          origin.hasExpressionDefault()
                  && !StoredExpression.parse(requireNonNull(origin.defaultSql()))
                      .columns()
                      .isEmpty()
              ? null
              : origin.defaultSql();
      Column column =
          new Column(
                  id,
                  result.label(),
                  origin.type(),
                  result.nullable(),
                  defaultSql,
                  false,
                  origin.comment())
              .withComputation(origin.updatesToNow(), null)
              .withSpelling(origin.spelling());
      return origin.defaultDropped() ? column.withoutDefault() : column;
    }
    SqlType type = origin != null ? origin.type() : storable(result.type());
    boolean getsZero =
        !result.nullable() && (type.kind().isNumeric() || type.kind() == TypeKind.VARCHAR);
    return Column.of(id, result.label(), type, result.nullable())
        .withDefault(getsZero ? Defaults.literal(Constant.zero(type)) : null);
  }

  /** The type of a column that holds an expression's values. */
  static SqlType storable(SqlType type) {
    return switch (type.kind()) {
      case NULL -> SqlType.varbinary(0);
      case BIGINT ->
          SqlType.integer(
              type.length() < SqlType.INT.length() - 1 ? TypeKind.INT : TypeKind.BIGINT,
              type.unsigned());
      case DECIMAL ->
          SqlType.decimal(Math.min(type.precision(), SqlType.MAX_DECIMAL_PRECISION), type.scale());
      case CHAR, VARCHAR ->
          type.length() > LONGEST_RESULT_VARCHAR
              ? text(type.length() * type.collation().characterSet().maxBytes(), type.collation())
              : SqlType.string(TypeKind.VARCHAR, type.length(), type.collation());
      case TEXT -> text(type.length(), type.collation());
      default -> type;
    };
  }

  /** The smallest TEXT type that holds that many bytes. */
  static SqlType text(long bytes, Collation collation) {
    int bits = Byte.SIZE;
    while (bits < Integer.SIZE && bytes >= 1L << bits) {
      bits += Byte.SIZE;
    }
    return SqlType.string(TypeKind.TEXT, (1L << bits) - 1, collation);
  }
}
