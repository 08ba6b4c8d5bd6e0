package dev.quarry.planner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quarry.catalog.schema.Relation;
import dev.quarry.parser.Parser;
import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.StatementShape;
import dev.quarry.planner.explain.Explain;
import dev.quarry.types.ResultColumn;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlannedStatementTest {
  private static PlannedStatement plan(String sql) {
    byte[] text = sql.getBytes(UTF_8);
    StatementShape shape = new StatementShape(256);
    shape.read(text, 0, text.length, ParserOptions.DEFAULT);
    return Planner.plan(Parser.parse(sql, ParserOptions.DEFAULT), new ShopContext(Set.of(), shape));
  }

  @Test
  void freesOnlyTheLiteralsWhoseValuesNothingReads() {
    assertThat(
            plan("SELECT 7, total FROM sale WHERE id = 5 AND ROUND(total, 1) > 3 ORDER BY 2 LIMIT 9")
                .freeLiterals())
        .containsExactlyInAnyOrder(1, 3);
    assertThat(plan("SELECT (SELECT total FROM sale WHERE id = 5)").freeLiterals()).isEmpty();
    assertThat(plan("UPDATE sale SET total = total + 1 WHERE id IN (2, 3)").freeLiterals())
        .containsExactlyInAnyOrder(0, 1, 2);
  }

  @Test
  void keepsTheLiteralsOfAViewAndDependsOnItsTables() {
    PlannedStatement planned = plan("SELECT id FROM big_sale");
    assertThat(planned.freeLiterals()).isEmpty();
    assertThat(planned.relations()).extracting(Relation::name).containsExactly("big_sale", "sale");
  }

  @Test
  void isNotCacheableOnceItHoldsAVariable() {
    assertThat(plan("SELECT id FROM sale WHERE id = 1").cacheable()).isTrue();
    assertThat(plan("SELECT id FROM sale WHERE id = @@autocommit").cacheable()).isFalse();
  }

  @Test
  void describesColumnsAsTheyWereWritten() {
    List<ResultColumn> columns =
        plan("SELECT c.ID, s.total AS paid, s.total  +1, 'text' FROM customer c LEFT JOIN sale s ON s.id = c.id")
            .columns();
    assertThat(columns)
        .extracting(ResultColumn::label)
        .containsExactly("ID", "paid", "s.total  +1", "text");
    assertThat(columns)
        .extracting(ResultColumn::nullable)
        .containsExactly(false, true, true, false);
    assertThat(columns)
        .extracting(ResultColumn::originalName)
        .containsExactly("id", "total", "", "");
    assertThat(columns.get(0).traits()).containsExactly(ResultColumn.Trait.PRIMARY_KEY);
  }

  @Test
  void putsTheColumnsOfUsingFirst() {
    assertThat(plan("SELECT * FROM country RIGHT JOIN product USING (name)").columns())
        .extracting(column -> column.table() + "." + column.label())
        .containsExactly("product.name", "product.id", "product.size", "country.id");
  }

  @Test
  void ordersTheLargestJoinThatMySqlAllows() {
    StringBuilder sql = new StringBuilder("SELECT t0.id FROM product t0");
    for (int i = 1; i < 61; i++) {
      sql.append(String.format(Locale.ROOT, " JOIN product t%d ON t%d.id = t%d.size", i, i, i - 1));
    }
    assertThat(Explain.format(plan(sql.toString()).plan()))
        .noneMatch(line -> line.contains("NestedLoopJoin"));
  }

  @Test
  void computesALargeOperandOnceThoughItIsComparedTwice() {
    String nested = "((".repeat(60) + "id" + ", 1) < (id, 2))".repeat(60);
    assertThat(Explain.format(plan("SELECT " + nested + " FROM country").plan()))
        .allMatch(line -> line.length() < 100_000);
  }

  @Test
  void refusesCommonTablesThatDoubleWithoutEnd() {
    StringBuilder sql = new StringBuilder("WITH t0 AS (SELECT id FROM country)");
    for (int i = 1; i < 40; i++) {
      sql.append(
          String.format(Locale.ROOT, ", t%d AS (SELECT a.id FROM t%d a, t%d b)", i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> plan(sql + " SELECT id FROM t39"))
        .hasMessageContaining("Too many tables");
  }
}
