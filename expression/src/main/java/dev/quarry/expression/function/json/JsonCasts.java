package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.geometry.GeoJsonWriter;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonOrder;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonText;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.number.NumberParser;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.DoubleVector;
import dev.quarry.types.vector.LongVector;
import dev.quarry.types.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Conversions to and from JSON. */
@SuppressWarnings("DoNotCallSuggester") // raising an error is the whole job of one function here
public final class JsonCasts {
  // MySQL's numbers for the types that a binary value came from.
  private static final int VARCHAR = 15;
  private static final int BIT = 16;
  private static final int BLOB = 252;
  private static final int CHAR = 254;

  private static final Slice INTEGER = Slice.of("INTEGER");

  private JsonCasts() {}

  /** Any value as a JSON scalar. */
  @Scalar(name = "cast", returns = GIVEN, args = Argument.STRING, mayBeNull = true)
  public static @Nullable Slice toScalar(Call call, Vector[] arguments, int row) {
    if (arguments[0].isNull(row)) {
      return null;
    }
    return call.argumentType(0).shape() != null
        ? GeoJsonWriter.write(call, ((BytesVector) arguments[0]).get(row, new Slice()))
        : scalar(arguments[0], row, call.argumentType(0)).binary();
  }

  private static Json scalar(Vector values, int row, SqlType type) {
    if (values instanceof DecimalVector decimals) {
      return Json.of(decimals.decimal(row));
    } else if (values instanceof DoubleVector doubles) {
      return Json.of(doubles.get(row));
    } else if (values instanceof BytesVector strings) {
      Slice bytes = strings.get(row, new Slice());
      int origin =
          type.kind() == TypeKind.TEXT ? BLOB : type.kind() == TypeKind.CHAR ? CHAR : VARCHAR;
      return type.collation() == Collation.BINARY
          ? Json.opaque(JsonType.BLOB, origin, bytes)
          : Json.string(bytes);
    }
    long value = ((LongVector) values).get(row);
    return switch (type.kind()) {
      case DATE -> Json.of(JsonType.DATE, value);
      case TIME -> Json.of(JsonType.TIME, value);
      case DATETIME -> Json.of(JsonType.DATETIME, value);
      case TIMESTAMP -> Json.of(JsonType.TIMESTAMP, value);
      case BIT -> {
        ByteBuilder bits = new ByteBuilder();
        ValueText.appendLong(value, type, bits);
        yield Json.opaque(JsonType.BIT, BIT, bits.slice());
      }
      default -> Json.of(type.unsigned() ? JsonType.UNSIGNED_INTEGER : JsonType.INTEGER, value);
    };
  }

  @Scalar(name = "cast", returns = GIVEN)
  public static Slice toBoolean(long truth) {
    return Json.of(JsonType.BOOLEAN, truth == 0 ? 0 : 1).binary();
  }

  /** Reads a function's argument, given by its number. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true)
  public static Slice parseArgument(Call call, Slice text, long number, Slice function) {
    try {
      return read(text, call.argumentType(0));
    } catch (JsonReader.MalformedException e) {
      throw new SqlException(
          ErrorCode.INVALID_JSON_ARGUMENT, number, function, e.reason(), e.position());
    }
  }

  /** Stands for an argument that is neither JSON nor a string. Only a NULL gets past it. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true)
  public static Slice rejectArgument(Slice value, long number, Slice function) {
    throw new SqlException(ErrorCode.INVALID_TYPE_FOR_JSON, number, function);
  }

  /** Reads what is stored into a JSON column, which must be text. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true)
  public static Slice parseForColumn(Call call, Slice text, long isText, Slice column) {
    if (isText == 0) {
      throw new SqlException(
          ErrorCode.INVALID_JSON_TEXT, "not a JSON text, may need CAST", 0, column);
    }
    try {
      return read(text, call.argumentType(0));
    } catch (JsonReader.MalformedException e) {
      throw new SqlException(ErrorCode.INVALID_JSON_TEXT, e.reason(), e.position(), column);
    }
  }

  private static Slice read(Slice text, SqlType type) throws JsonReader.MalformedException {
    if (type.collation() == Collation.BINARY) {
      throw new SqlException(ErrorCode.INVALID_JSON_CHARACTER_SET, "binary");
    }
    return JsonReader.read(text).binary();
  }

  @Scalar(name = "cast", returns = GIVEN)
  public static Slice toText(Call call, Slice document) {
    ByteBuilder text = call.buffer();
    JsonText.append(Json.at(document), text);
    return text.slice();
  }

  /** The text from which a number is read. A value that is no number counts as zero. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true)
  public static Slice toNumberText(Call call, int row, Slice document, Slice target) {
    Json value = Json.at(document);
    if (value.type() == JsonType.BOOLEAN) {
      return call.buffer().append('0' + (int) value.longValue()).slice();
    }
    boolean whole = Strings.standsAt(target, target.start(), INTEGER);
    if (value.type() == JsonType.DOUBLE && whole) {
      return Slice.of(Double.toString(Math.rint(value.doubleValue())));
    }
    if (value.type().isNumber()) {
      return JsonFunctions.unquoteDocument(call, document);
    }
    NumberParser.Prefix number =
        value.type() == JsonType.STRING ? NumberParser.prefix(value.bytes(), whole) : null;
    if (number == null || !number.complete()) {
      warnOfCast(call, row, target);
    }
    return Slice.of(number == null ? "0" : number.value().toString());
  }

  /** The text from which a date or a time is read. */
  @Scalar(name = "cast", returns = GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice toTemporalText(Call call, int row, Slice document, Slice target) {
    return switch (Json.at(document).type()) {
      case STRING, DATE, TIME, DATETIME, TIMESTAMP -> JsonFunctions.unquoteDocument(call, document);
      default -> {
        warnOfCast(call, row, target);
        yield null;
      }
    };
  }

  private static void warnOfCast(Call call, int row, Slice target) {
    call.warn(
        ErrorCode.INVALID_JSON_CAST,
        target,
        call.expression().arguments().get(0),
        call.context().rowsBefore() + row + 1);
  }

  @Scalar(name = "json_compare", returns = GIVEN)
  public static long compare(Slice left, Slice right) {
    return JsonOrder.compare(Json.at(left), Json.at(right));
  }
}
