package dev.quarry.expression.typing;

import static dev.quarry.expression.typing.Evaluations.column;
import static dev.quarry.expression.typing.Evaluations.evaluate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LikeTest {
  @Provide
  Arbitrary<List<String>> texts() {
    return Arbitraries.strings().withChars("eeEéb@`%").ofMaxLength(24).list().ofSize(12);
  }

  @Provide
  Arbitrary<List<String>> patterns() {
    return Arbitraries.of("%", "%", "%", "e", "E", "b", "@", "é", "_", "\\%").list().ofMaxSize(6);
  }

  @Property
  void agreesWithARegularExpression(
      @ForAll("texts") List<String> texts,
      @ForAll("patterns") List<String> pattern,
      @ForAll boolean exact) {
    UnaryOperator<String> fold =
        text -> exact ? text : text.toLowerCase(Locale.ROOT).replace('é', 'e');
    String regex =
        pattern.stream()
            .map(part -> part.equals("%") ? ".*" : part.equals("_") ? "." : fold.apply(part))
            .collect(Collectors.joining());
    ColumnRef text =
        column(
            0,
            SqlType.string(
                TypeKind.VARCHAR,
                24,
                exact ? Collation.UTF8MB4_BIN : Collation.UTF8MB4_0900_AI_CI));
    Expression like = Functions.call("like", text, Constant.of(String.join("", pattern)));
    assertThat(
            evaluate(
                like, Map.of(text, texts.stream().map(value -> value.getBytes(UTF_8)).toList())))
        .isEqualTo(
            texts.stream().map(value -> fold.apply(value).matches(regex) ? 1L : 0L).toList());
  }
}
