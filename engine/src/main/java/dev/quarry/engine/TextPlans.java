package dev.quarry.engine;

import dev.quarry.engine.variables.Variables;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Parameter;
import dev.quarry.expression.typing.Literals;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.parser.token.StatementShape;
import dev.quarry.planner.Optimization;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Decimals;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Parameters;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a session's plans for a text statement by its shape, and makes parameters of its literals.
 */
final class TextPlans implements Arguments {
  private static final int MAX_LITERALS = 256;
  private static final int MAX_SHAPE_BYTES = 16 << 10;
  private static final int MAX_SHAPES = 128;

  /** Strings of about one length share a type, and so a plan. */
  private static final int SHORT_STRING = 255;

  private final StatementShape shape = new StatementShape(MAX_LITERALS);
  private final Parameters parameters = new Parameters(MAX_LITERALS);

  private final ByteBuilder value = new ByteBuilder();
  private final Map<ByteBuffer, StatementPlans> byShape = new LinkedHashMap<>(16, 0.75f, true);
  private byte[] sql = {};
  private int unknownShape;
  private SqlType shortString = SqlType.varchar(SHORT_STRING);
  private @Nullable Variables variables;

  /** Returns null for a statement whose plans are not cached. */
  @Nullable StatementPlans lookUp(byte[] text, int start, int end, SessionState session) {
    Variables current = session.variables();
    unknownShape = 0;
    if (end - start > MAX_SHAPE_BYTES
        || !current.isEnabled(Optimization.PLAN_CACHE)
        || !shape.read(text, start, end, current.parserOptions())) {
      return null;
    }
    Slice found = shape.shape();
    ByteBuffer key = ByteBuffer.wrap(found.data(), found.start(), found.length());
    StatementPlans plans = byShape.get(key);
    if (plans == null && !session.engine.options.cachesAtOnce()) {
      unknownShape = key.hashCode();
      if (!session.engine.planCache.wasSmall(unknownShape)) {
        return null;
      }
    }
    if (current != variables) {
      variables = current;
      shortString = shortString.withCollation(current.connectionCollation());
    }
    sql = text;
    for (int i = 0; i < shape.literalCount(); i++) {
      shape.appendValue(i, value.clear());
      setParameter(i, value.slice());
    }
    return plans != null ? plans : add(new StatementText(found.toBytes(), true));
  }

  /** Has the last statement's shape cached if it comes again. */
  void noteSmall(PlanCache cache) {
    if (unknownShape != 0) {
      cache.noteSmall(unknownShape);
    }
  }

  private StatementPlans add(StatementText text) {
    if (byShape.size() == MAX_SHAPES) {
      byShape.remove(byShape.keySet().iterator().next());
    }
    StatementPlans plans = new StatementPlans(text);
    byShape.put(text.bytes(), plans);
    return plans;
  }

  /** A literal that cannot be a parameter gets the type NULL. */
  private void setParameter(int index, Slice text) {
    LiteralKind kind = shape.kind(index);
    if (kind == LiteralKind.STRING
        && shortString.collation().characterSet().validEnd(text.data(), text.start(), text.end())
            == text.end()) {
      SqlType type =
          text.length() <= SHORT_STRING ? shortString : shortString.withLength(MAX_SHAPE_BYTES - 1);
      ((BytesVector) parameters.set(index, type)).append(text);
      return;
    }
    long integer =
        kind == LiteralKind.INTEGER ? NumberParser.plainDecimal(text, 0) : NumberParser.NOT_PLAIN;
    if (integer != NumberParser.NOT_PLAIN) {
      ((LongVector) parameters.set(index, SqlType.BIGINT)).append(integer);
      return;
    }
    if (kind == LiteralKind.DECIMAL) {
      Constant decimal = Literals.decimal(text.toString());
      if (decimal.type().kind() == TypeKind.DECIMAL
          && decimal.type().precision() <= Decimals.LONG_DIGITS) {
        parameters
            .set(index, SqlType.decimal(Decimals.LONG_DIGITS, decimal.type().scale()))
            .appendBoxed(decimal.value());
        return;
      }
    }
    parameters.set(index, SqlType.NULL).appendNull();
  }

  @Override
  public Parameters parameters() {
    return parameters;
  }

  @Override
  public int count() {
    return shape.literalCount();
  }

  @Override
  public @Nullable Parameter forLiteralAt(int position) {
    int index = shape.literalAt(position);
    return index >= 0 && parameters.type(index) != SqlType.NULL
        ? new Parameter(index, parameters.type(index))
        : null;
  }

  @Override
  public List<PinnedLiteral> pin(Set<Integer> freeLiterals) {
    return IntStream.range(0, shape.literalCount())
        .filter(index -> !freeLiterals.contains(index))
        .mapToObj(
            index ->
                new PinnedLiteral(
                    index, Arrays.copyOfRange(sql, shape.start(index), shape.end(index))))
        .toList();
  }

  @Override
  public boolean has(PinnedLiteral literal) {
    return Arrays.equals(
        sql,
        shape.start(literal.index()),
        shape.end(literal.index()),
        literal.text(),
        0,
        literal.text().length);
  }
}
