package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.parser.token.ParserOptions;
import dev.quarry.parser.token.StatementShape;
import dev.quarry.types.text.ByteBuilder;
import org.junit.jupiter.api.Test;

class StatementShapeTest {
  private final StatementShape shape = new StatementShape(3);

  private boolean read(String sql) {
    byte[] bytes = sql.getBytes(UTF_8);
    return shape.read(bytes, 0, bytes.length, ParserOptions.DEFAULT);
  }

  private byte[] shapeOf(String sql) {
    assertThat(read(sql)).isTrue();
    return shape.shape().toBytes();
  }

  @Test
  void isTheSameForOtherValuesOfTheSameKinds() {
    byte[] first = shapeOf("SELECT a FROM t1 WHERE b = 5 AND c = 'x'");
    assertThat(shapeOf("SELECT a FROM t1 WHERE b = 1234 AND c = 'it''s'")).isEqualTo(first);
    assertThat(shapeOf("SELECT a FROM t2 WHERE b = 5 AND c = 'x'")).isNotEqualTo(first);
    assertThat(shapeOf("SELECT a FROM t1 WHERE b = 5.0 AND c = 'x'")).isNotEqualTo(first);
  }

  @Test
  void givesEachLiteralWithItsPosition() {
    assertThat(read("SELECT 12, 'a\\nb' -- 3")).isTrue();
    ByteBuilder value = new ByteBuilder();
    shape.appendValue(shape.literalAt(11), value);
    assertThat(shape.literalCount()).isEqualTo(2);
    assertThat(value).hasToString("a\nb");
  }

  @Test
  void coversOnlyOneShortStatement() {
    assertThat(read("SELECT 1;")).isTrue();
    assertThat(read("SELECT 1; SELECT 2")).isFalse();
    assertThat(read("SELECT 1; -- an empty statement\n")).isFalse();
    assertThat(read("SELECT 1, 2, 3, 4")).isFalse();
    assertThat(read("SELECT 'open")).isFalse();
  }
}
