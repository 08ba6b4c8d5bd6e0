package dev.quarry.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.json.Json;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that is known when the plan is made. */
public final class Constant extends Expression {
  public static final Constant NULL = new Constant(null, SqlType.NULL);
  public static final Constant TRUE = new Constant(1L, SqlType.BOOLEAN);
  public static final Constant FALSE = new Constant(0L, SqlType.BOOLEAN);

  private final @Nullable Object value;

  public Constant(@Nullable Object value, SqlType type) {
    super(type, value == null, List.of(), 0);
    this.value = value;
  }

  /** Of the class that {@link Vector#boxed} gives for the type. */
  public @Nullable Object value() {
    return value;
  }

  public static Constant of(long value) {
    return new Constant(value, SqlType.BIGINT);
  }

  public static Constant of(String text) {
    return new Constant(
        text.getBytes(UTF_8), SqlType.varchar(text.codePointCount(0, text.length())));
  }

  /** A vector of one row. */
  public Vector toVector() {
    Vector vector = Vector.of(type());
    vector.appendBoxed(value);
    return vector;
  }

  @Override
  boolean isLike(Expression other) {
    return other instanceof Constant constant
        && type().equals(constant.type())
        && Objects.deepEquals(value, constant.value);
  }

  @Override
  int ownHash() {
    return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
  }

  @Override
  public String toString() {
    if (value == null) {
      return "NULL";
    }
    String text = ValueText.toString(toVector(), 0, type());
    return type().kind().isNumeric() ? text : "'" + text + "'";
  }

  /** The value that MySQL stores in a NOT NULL column for which it has no other. */
  public static Constant zero(SqlType type) {
    if (type.kind() == TypeKind.JSON) {
      return new Constant(Json.NULL.binary().toBytes(), type);
    }
    boolean padded = type.kind() == TypeKind.CHAR && type.collation() == Collation.BINARY;
    Object zero =
        switch (type.representation()) {
          case LONG -> Long.valueOf(0);
          case DECIMAL -> BigDecimal.ZERO.setScale(type.workingScale());
          case DOUBLE -> Double.valueOf(0);
          case BYTES -> new byte[padded ? (int) type.length() : 0];
        };
    return new Constant(zero, type);
  }
}
