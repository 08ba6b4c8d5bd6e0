package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.JoinType;
import dev.quarry.expression.typing.Functions;
import dev.quarry.expression.typing.JsonCalls;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.JsonColumn;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.logical.Expressions;
import dev.quarry.planner.logical.LogicalApply;
import dev.quarry.planner.logical.LogicalPlan;
import dev.quarry.planner.logical.LogicalUnnest;
import dev.quarry.planner.logical.LogicalValues;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.JsonPath;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds JSON_TABLE as a row for each match of a path, and its columns as functions of the match.
 */
final class JsonTableBinder {
  private static final SqlType ORDINAL = SqlType.integer(TypeKind.BIGINT, true);

  private static final int MAX_NESTED_PATHS = 16;

  private final QueryBlock block;

  JsonTableBinder(QueryBlock block) {
    this.block = block;
  }

  BoundQuery bind(TableReference.JsonTable table) {
    if (table.document() instanceof Expr.Subquery) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "JSON_TABLE");
    }
    if (depth(table.rows()) > MAX_NESTED_PATHS) {
      throw new SqlException(ErrorCode.TOO_MANY_NESTED_PATHS, MAX_NESTED_PATHS, table.alias());
    }
    if (table.document() instanceof Expr.Name name && name.table() != null && !seesTable(name)) {
      throw new SqlException(ErrorCode.UNKNOWN_TABLE, name.table(), "a table function argument");
    }
    Expression document =
        JsonCalls.parsed(block.expressions.bind(table.document()), 1, "json_table");
    BoundQuery rows = rows(document, table.rows());
    if (block.beforeGrouping.size() == 0) {
      return rows;
    }
    return new BoundQuery(
        new LogicalApply(
            block.beforeGrouping.attachTo(LogicalValues.ONE_ROW),
            rows.plan(),
            JoinType.INNER,
            null,
            null),
        rows.fields());
  }

  private static int depth(JsonColumn column) {
    return column instanceof JsonColumn.Nested level
        ? 1 + level.columns().stream().mapToInt(JsonTableBinder::depth).max().orElse(0)
        : 0;
  }

  private boolean seesTable(Expr.Name column) {
    return Stream.iterate(block, Objects::nonNull, inner -> inner.environment.outer())
        .flatMap(each -> each.fields.stream())
        .anyMatch(field -> field.isIn(column.database(), column.table()));
  }

  private BoundQuery rows(Expression document, JsonColumn.Nested level) {
    ColumnRef ordinal = block.ids().temporary("ordinal", ORDINAL, false);
    ColumnRef match = block.ids().temporary("match", SqlType.JSON, false);
    LogicalPlan plan = new LogicalUnnest(matches(document, level.path()), ordinal, match);
    List<BoundQuery> nested = new ArrayList<>();
    for (JsonColumn column : level.columns()) {
      if (column instanceof JsonColumn.Nested inner) {
        nested.add(rows(match, inner));
      }
    }
    Iterator<Field> nestedFields = Collections.emptyIterator();
    if (!nested.isEmpty()) {
      BoundQuery siblings = oneAfterAnother(nested);
      plan = new LogicalApply(plan, siblings.plan(), JoinType.LEFT_OUTER, null, null);
      nestedFields = siblings.fields().iterator();
    }
    List<Field> fields = new ArrayList<>();
    for (JsonColumn column : level.columns()) {
      if (column instanceof JsonColumn.Ordinality ordinality) {
        fields.add(Field.computed(ordinality.name(), ordinal));
      } else if (column instanceof JsonColumn.AtPath atPath) {
        fields.add(Field.computed(atPath.name(), column(match, atPath, true)));
      } else {
        for (int left = nested.remove(0).fields().size(); left > 0; left--) {
          Field field = nestedFields.next();
          fields.add(field.withValue(field.column().asNullable()));
        }
      }
    }
    return BoundQuery.project(plan, fields, block.ids());
  }

  /** The rows of each nested path in turn, with NULL in the columns of the others. */
  private BoundQuery oneAfterAnother(List<BoundQuery> siblings) {
    List<BoundQuery> padded = new ArrayList<>();
    for (BoundQuery own : siblings) {
      List<Field> fields = new ArrayList<>();
      for (BoundQuery sibling : siblings) {
        sibling
            .fields()
            .forEach(
                field ->
                    fields.add(
                        sibling == own
                            ? field
                            : field.withValue(new Constant(null, field.value().type()))));
      }
      padded.add(BoundQuery.project(own.plan(), fields, block.ids()));
    }
    return SetOperations.unionAll(padded, block.ids());
  }

  Expression value(Expr.JsonValue call) {
    Expression given = block.repeatable(block.expressions.bind(call.document()));
    JsonColumn.Fallback onError = call.column().onError();
    Expression document =
        block.repeatable(
            onError.error()
                ? JsonCalls.parsed(given, 1, "json_value")
                : JsonCalls.parsedOrNull(given));
    Expression value = column(document, call.column(), false);
    if (onError.value() == null || !given.type().kind().isString()) {
      return value;
    }
    Expression malformed =
        Functions.call(">", Expressions.isNull(document), Expressions.isNull(given));
    return Functions.call(
        "if",
        malformed,
        Functions.assign(
            block.expressions.bind(onError.value()), call.column().name(), value.type()),
        value);
  }

  private Expression matches(Expression document, Expr path) {
    Expression text = LiteralBinder.constant((Expr.Literal) path, Collation.UTF8MB4_BIN);
    JsonPath.parse(((Expr.Literal) path).text()); // a bad path is an error even if no row comes
    return JsonCalls.matches(document, text);
  }

  private Expression column(Expression document, JsonColumn.AtPath column, boolean inTable) {
    SqlType type =
        LiteralBinder.columnType(
            column.type(),
            inTable ? block.environment.binding().textCollation() : Collation.UTF8MB4_0900_BIN);
    Expression matches = matches(document, column.path());
    if (column.exists()) {
      return Functions.assign(
          Functions.call(">", Functions.call("json_length", matches), Constant.of(0)),
          column.name(),
          type);
    }
    Function<JsonColumn.Fallback, @Nullable Expression> fallback =
        written -> {
          if (written.value() == null) {
            return written.error() ? null : new Constant(null, type);
          }
          Expression value = block.expressions.bind(written.value());
          return JsonCalls.fallback(value, column.name(), type, inTable);
        };
    return JsonCalls.column(
        matches,
        column.name(),
        type,
        inTable,
        fallback.apply(column.onEmpty()),
        fallback.apply(column.onError()));
  }
}
