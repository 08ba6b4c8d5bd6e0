package dev.quarry.planner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.access.Need;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.typing.FunctionSettings;
import dev.quarry.kv.Isolation;
import dev.quarry.parser.ast.VariableScope;
import dev.quarry.parser.token.StatementShape;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A small schema with the statistics of a large shop. Every {@code ?} is a blind BIGINT. */
final class ShopContext implements PlanningContext {
  private static final int HISTOGRAM_BOUNDS = 100;
  private static final Map<String, TableStatistics> STATISTICS = new HashMap<>();
  private static final Schema SCHEMA =
      Schema.EMPTY
          .with(new Database("shop", Collation.UTF8MB4_0900_AI_CI, Map.of()))
          .with(table("country", 50, "id=50 name=50", "id"))
          .with(
              table("customer", 100_000, "id=100000 name=90000 country_id=50 referrer?=5000", "id"))
          .with(
              table(
                  "sale",
                  1_000_000,
                  "id=1000000 customer_id=100000 day=1000 total=5000",
                  "id",
                  "day"))
          .with(
              table(
                  "item",
                  4_000_000,
                  "sale_id=1000000 line=7 product_id=20000 amount=50",
                  "sale_id line"))
          .with(table("parcel", 100_000, "id=100000 width=500 height=500 area=50000", "id", "area"))
          .with(table("product", 20_000, "id=20000 name=20000 size=100", "id"))
          .with(table("town", 200_000, "id=200000 name=200000 size=100", "id", "name"))
          .with(
              new View(
                  "shop",
                  "big_sale",
                  "SELECT id, total FROM sale WHERE total > 4000",
                  List.of("id", "total")));

  private final Set<Optimization> disabled;
  private final @Nullable StatementShape shape;

  /** With a shape, each of its literals is offered as a parameter. */
  ShopContext(Set<Optimization> disabled, @Nullable StatementShape shape) {
    this.disabled = disabled;
    this.shape = shape;
  }

  /**
   * Columns are written as {@code name=distinct values}, with a question mark if nullable. Their
   * values are spread evenly from zero. The first key is the primary one. An area is generated.
   */
  private static Table table(String name, long rows, String definitions, String... keys) {
    Map<String, Column> columns = new LinkedHashMap<>();
    Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    for (String definition : definitions.split(" ", -1)) {
      String columnName = definition.replaceAll("\\??=.*", "");
      long distinct = Long.parseLong(definition.replaceAll(".*=", ""));
      boolean text = columnName.equals("name");
      SqlType type = text ? SqlType.varchar(30) : SqlType.INT;
      Column column = Column.of(columns.size() + 1, columnName, type, definition.contains("?"));
      if (columnName.equals("area")) {
        column = column.withComputation(false, new Column.Formula("`width` * `height`", false));
      }
      Vector bounds = Vector.of(type);
      for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        long value = distinct * i / HISTOGRAM_BOUNDS;
        bounds.appendBoxed(
            text ? String.format(Locale.ROOT, "n%06d", value).getBytes(UTF_8) : value);
      }
      columns.put(columnName, column);
      statistics.put(column.id(), new ColumnStatistics(type, (double) distinct, 0, bounds));
    }
    List<Index> indexes = new ArrayList<>();
    for (String key : keys) {
      List<IndexPart> parts =
          Arrays.stream(key.split(" "))
              .map(part -> new IndexPart(columns.get(part), false))
              .toList();
      Index.Kind kind = indexes.isEmpty() ? Index.Kind.PRIMARY : Index.Kind.PLAIN;
      indexes.add(
          new Index(
              indexes.size(), indexes.isEmpty() ? Index.PRIMARY_NAME : key, kind, parts, "", 0));
    }
    STATISTICS.put(name, new TableStatistics(rows, statistics));
    return new Table(
        "shop", name, List.copyOf(columns.values()), indexes, Collation.UTF8MB4_0900_AI_CI, "");
  }

  @Override
  public Schema schema() {
    return SCHEMA;
  }

  @Override
  public String database() {
    return "shop";
  }

  @Override
  public @Nullable Table systemTable(String database, String name) {
    return null;
  }

  @Override
  public TableStatistics statistics(Table table) {
    return STATISTICS.get(table.name());
  }

  @Override
  public boolean isEnabled(Optimization optimization) {
    return !disabled.contains(optimization);
  }

  @Override
  public Isolation isolation() {
    return Isolation.REPEATABLE_READ;
  }

  @Override
  public Collation connectionCollation() {
    return Collation.UTF8MB4_0900_AI_CI;
  }

  @Override
  public boolean has(SqlMode mode) {
    return SqlMode.DEFAULT.contains(mode);
  }

  @Override
  public Expression marker(int index) {
    return new Parameter(index, SqlType.BIGINT);
  }

  @Override
  public @Nullable Parameter parameterForLiteral(int position) {
    return shape == null ? null : new Parameter(shape.literalAt(position), SqlType.BIGINT);
  }

  @Override
  public Expression systemVariable(VariableScope scope, String name) {
    return Constant.of(1);
  }

  @Override
  public Expression userVariable(String name) {
    return Constant.NULL;
  }

  @Override
  public @Nullable Expression sessionFunction(String name, List<Expression> arguments) {
    return null;
  }

  @Override
  public Constant valueOf(Parameter parameter) {
    return Constant.of(1);
  }

  @Override
  public FunctionSettings functionSettings() {
    return FunctionSettings.DEFAULT;
  }

  @Override
  public void authorize(Need need) {}

  @Override
  public void pace(boolean longWorkFollows) {}

  @Override
  public int largeScanRows() {
    return 2000;
  }
}
