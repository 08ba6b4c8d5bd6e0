package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonText;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import dev.quarry.types.time.DateTimes;
import dev.quarry.types.time.Dates;
import dev.quarry.types.time.TemporalParser;
import dev.quarry.types.time.Times;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Casts the elements of JSON arrays for a multi-valued index. Elements that are equal in JSON must
 * come out equal, or a search would miss rows; different ones may, since each row that is found is
 * tested again. What comes out is an integer, a packed time or a string.
 */
public final class ArrayElements {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[-+]?\\d{1,99}");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,99}(\\.\\d{0,99})?|\\.\\d{1,99})([eE][-+]?\\d{1,3})?");

  private ArrayElements() {}

  public static SqlException misplacedCast() {
    return SqlException.notSupported(
        "Use of CAST( .. AS .. ARRAY) outside of functional index in CREATE(non-SELECT)/ALTER TABLE or in general expressions");
  }

  /**
   * What a row is indexed by. The arguments are the document, a NULL of the elements' type, and the
   * index's name.
   */
  @Scalar(
      name = "cast_as_array",
      returns = GIVEN,
      args = Argument.STRING,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice indexed(Call call, Vector[] arguments, int row) {
    Json document = documentAt(arguments, row);
    if (document == null) {
      return null;
    } else if (document.type() == JsonType.OBJECT) {
      throw SqlException.notSupported("CAST-ing JSON OBJECT type to array");
    }
    List<Json> elements = document.elements();
    try {
      for (int i = 0; i < elements.size(); i++) {
        elements.set(
            i,
            cast(
                elements.get(i),
                call.argumentType(1),
                call.context().sqlMode().contains(SqlMode.NO_ZERO_DATE)));
      }
    } catch (Misfit misfit) {
      throw new SqlException(
          misfit.code,
          ((BytesVector) arguments[2]).string(row),
          call.context().rowsBefore() + row + 1);
    }
    return Json.array(elements).binary();
  }

  /**
   * A search for the rows that have any of a document's elements. A search is an array of groups,
   * and finds a row that has all the elements of some group.
   */
  @Scalar(name = "any_of", returns = GIVEN, args = Argument.STRING)
  public static Slice anyOf(Call call, Vector[] arguments, int row) {
    Json document = documentAt(arguments, row);
    List<Json> elements = document == null ? List.of() : fitting(document, call);
    return Json.array(Lists.map(elements, element -> Json.array(List.of(element)))).binary();
  }

  /** A search for the rows that have all of them. */
  @Scalar(name = "all_of", returns = GIVEN, args = Argument.STRING)
  public static Slice allOf(Call call, Vector[] arguments, int row) {
    Json document = documentAt(arguments, row);
    List<Json> elements = document == null ? List.of() : fitting(document, call);
    boolean possible = document != null && elements.size() == document.elements().size();
    return Json.array(possible ? List.of(Json.array(elements)) : List.of()).binary();
  }

  private static @Nullable Json documentAt(Vector[] arguments, int row) {
    return arguments[0].isNull(row)
        ? null
        : Json.at(((BytesVector) arguments[0]).get(row, new Slice()));
  }

  private static List<Json> fitting(Json document, Call call) {
    List<Json> elements = new ArrayList<>();
    for (Json element : document.elements()) {
      try {
        elements.add(cast(element, call.argumentType(1), false));
      } catch (Misfit misfit) {
        // No row has it, since none with it could be written.
      }
    }
    return elements;
  }

  private static Json cast(Json element, SqlType type, boolean refusesZeroDates) throws Misfit {
    if (element.type().isContainer()) {
      throw new Misfit(ErrorCode.INDEX_VALUE_NOT_SCALAR);
    } else if (element.type() == JsonType.NULL) {
      throw new Misfit(ErrorCode.INDEX_INVALID_JSON_VALUE);
    }
    return switch (type.kind()) {
      case BIGINT -> toInteger(element, type.unsigned());
      case DECIMAL -> toDecimal(element, type);
      case TIME -> toTime(element, type);
      case DATE, DATETIME -> toDate(element, type, refusesZeroDates);
      default -> toText(element, type);
    };
  }

  private static BigDecimal numberOf(Json element, Pattern spelling) throws Misfit {
    if (element.type().isNumber()) {
      return element.decimalValue();
    } else if (element.type() == JsonType.BOOLEAN) {
      return BigDecimal.valueOf(element.longValue());
    }
    String text = element.type() == JsonType.STRING ? element.bytes().toString().strip() : "";
    if (!spelling.matcher(text).matches()) {
      throw new Misfit(ErrorCode.INDEX_INVALID_JSON_VALUE);
    }
    return new BigDecimal(text);
  }

  private static Json toInteger(Json element, boolean unsigned) throws Misfit {
    BigInteger value =
        numberOf(element, WHOLE_NUMBER).setScale(0, RoundingMode.HALF_EVEN).toBigInteger();
    if (unsigned
        ? value.signum() < 0 || value.bitLength() > Long.SIZE
        : value.bitLength() >= Long.SIZE) {
      throw new Misfit(
          element.type() == JsonType.DOUBLE && value.bitLength() >= Long.SIZE
              ? ErrorCode.INDEX_JSON_VALUE_OUT_OF_RANGE
              : ErrorCode.INDEX_VALUE_OUT_OF_RANGE);
    }
    return Json.of(unsigned ? JsonType.UNSIGNED_INTEGER : JsonType.INTEGER, value.longValue());
  }

  private static Json toDecimal(Json element, SqlType type) throws Misfit {
    BigDecimal value = numberOf(element, NUMBER).setScale(type.scale(), RoundingMode.HALF_UP);
    if (value.precision() > type.precision()) {
      throw new Misfit(ErrorCode.INDEX_VALUE_OUT_OF_RANGE);
    }
    return Json.string(value.toPlainString());
  }

  private static Json toTime(Json element, SqlType type) throws Misfit {
    return Json.of(
        JsonType.TIME, Times.round(whole(TemporalParser.time(textOf(element))), type.scale()));
  }

  private static Json toDate(Json element, SqlType type, boolean refusesZeroDates) throws Misfit {
    long moment = whole(TemporalParser.dateTime(textOf(element)));
    long date = DateTimes.date(moment);
    if (Dates.isComplete(date) ? !Dates.fitsMonth(date) : refusesZeroDates) {
      throw new Misfit(ErrorCode.INDEX_DATA_TRUNCATED);
    }
    if (type.kind() == TypeKind.DATE) {
      return Json.of(JsonType.DATE, date);
    }
    long rounded = DateTimes.round(moment, type.scale());
    return Json.of(JsonType.DATETIME, rounded == Dates.INVALID ? moment : rounded);
  }

  private static long whole(TemporalParser.@Nullable Parsed parsed) throws Misfit {
    if (parsed == null || parsed.truncated()) {
      throw new Misfit(ErrorCode.INDEX_DATA_TRUNCATED);
    }
    return parsed.value();
  }

  /** Spaces beyond the length are dropped, as from a column. */
  private static Json toText(Json element, SqlType type) throws Misfit {
    Slice text = textOf(element);
    boolean binary = type.collation() == Collation.BINARY;
    int end =
        binary
            ? (int) Math.min(text.end(), text.start() + type.length())
            : Utf8.skip(text.data(), text.start(), text.end(), type.length());
    for (int at = end; at < text.end(); at++) {
      if (binary || text.data()[at] != ' ') {
        throw new Misfit(ErrorCode.INDEX_DATA_TOO_LONG);
      }
    }
    return Json.string(new Slice().set(text.data(), text.start(), end));
  }

  /** Equal numbers have one spelling. */
  private static Slice textOf(Json element) {
    if (element.type().isNumber()) {
      return Slice.of(element.decimalValue().stripTrailingZeros().toPlainString());
    } else if (Set.of(JsonType.STRING, JsonType.BLOB, JsonType.BIT).contains(element.type())) {
      return element.bytes();
    }
    ByteBuilder text = new ByteBuilder();
    JsonText.appendUnquoted(element, text);
    return text.slice();
  }

  /** An element that the type cannot hold. */
  private static final class Misfit extends Exception {
    final ErrorCode code;

    Misfit(ErrorCode code) {
      super(null, null, false, false);
      this.code = code;
    }
  }
}
