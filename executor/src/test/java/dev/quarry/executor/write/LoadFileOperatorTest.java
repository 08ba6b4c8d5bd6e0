package dev.quarry.executor.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.operators.Operator;
import dev.quarry.planner.physical.LoadFile;
import dev.quarry.types.SqlType;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Chunk;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The expected fields and warnings are those of MySQL 8.4, loading into two TEXT columns. */
final class LoadFileOperatorTest {
  private final EvaluationContext context = new EvaluationContext();

  private static LoadFile format(
      String field, String quote, String escape, String start, String line) {
    List<ColumnRef> columns =
        List.of(
            new ColumnRef(1, "a", SqlType.varchar(9), true),
            new ColumnRef(2, "b", SqlType.varchar(9), true));
    return new LoadFile(
        "file", true, field, quote, escape, start, line, 0, columns, Map.of(), Map.of(), List.of(),
        1);
  }

  /** Gives the file a few bytes at a time, so that every token is cut somewhere. */
  private List<String> load(String file, LoadFile format) {
    InputStream trickle =
        new ByteArrayInputStream(file.getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] target, int start, int length) {
            return super.read(target, start, Math.min(length, 1 + pos % 2));
          }
        };
    Operator operator = new LoadFileOperator(format, (path, local) -> trickle, context);
    List<String> fields = new ArrayList<>();
    operator.open();
    for (Chunk chunk = operator.next(100); chunk != null; chunk = operator.next(100)) {
      for (int i = 0; i < 2 * chunk.size(); i++) {
        BytesVector column = (BytesVector) chunk.column(i % 2);
        fields.add(column.isNull(i / 2) ? null : column.string(i / 2));
      }
    }
    operator.close();
    return fields;
  }

  private List<Integer> warnings() {
    return context.warnings().stream().map(warning -> warning.code().number()).toList();
  }

  @Test
  void undoesEscapes() {
    assertThat(load("a\tb\n\\N\t\\\\N\nx\\\ty\t\\n\\0z\n", format("\t", "", "\\", "", "\n")))
        .containsExactly("a", "b", null, "\\N", "x\ty", "\n\0z");
  }

  @Test
  void takesAQuoteAsAnEndOnlyBeforeATerminator() {
    String file = "\"a,b\",\"c\"\"d\"\n\"e\"f\",NULL\n\"NULL\",g\"h\n\"open,\n";
    assertThat(load(file, format(",", "\"", "\\", "", "\n")))
        .containsExactly("a,b", "c\"d", "e\"f", null, "NULL", "g\"h", "\"open,\n", null);
    assertThat(load("\"a\"\"b\",c\"\"d\n", format(",", "\"", "\"", "", "\n")))
        .containsExactly("a\"b", "c\"d");
  }

  @Test
  void warnsOfTooFewAndTooManyFields() {
    assertThat(load("a|b|\nc\n\nd|e|f\ng|", format("|", "", "\\", "", "\n")))
        .containsExactly("a", "b", "c", null, "", null, "d", "e", "g", null);
    assertThat(warnings()).containsExactly(1261, 1261, 1262, 1261);
  }

  @Test
  void handlesPrefixesAndTerminatorsOfAnyLength() {
    assertThat(load("skip>>a::b\r\nnone\r\n>>c:d::e\rf\r\n", format("::", "", "", ">>", "\r\n")))
        .containsExactly("a", "b", "c:d", "e\rf");
    assertThat(load("a,b,c,d,e", format(",", "", "\\", "", "")))
        .containsExactly("a", "b", "c", "d", "e", null);
  }

  @Test
  void keepsFieldsWholeAcrossBuffers() {
    String file = ("\"" + "x\\t".repeat(150_000) + "\",y\n").repeat(3);
    String field = "x\t".repeat(150_000);
    assertThat(load(file, format(",", "\"", "\\", "", "\n")))
        .containsExactly(field, "y", field, "y", field, "y");
  }
}
