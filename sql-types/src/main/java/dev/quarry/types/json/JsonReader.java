package dev.quarry.types.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads JSON text. Of members with the same key, the last counts. */
public final class JsonReader {
  /** As in MySQL. */
  private static final int MAX_KEY_BYTES = 65_535;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private JsonReader() {}

  /** Text that is not JSON. */
  public static final class MalformedException extends Exception {
    private final long position;

    MalformedException(String reason, long position) {
      super(reason, null, false, false);
      this.position = position;
    }

    public String reason() {
      return String.valueOf(getMessage());
    }

    public long position() {
      return position;
    }
  }

  public static Json read(Slice text) throws MalformedException {
    String reason = "Invalid value.";
    try (JsonParser parser = FACTORY.createParser(text.toString())) {
      if (parser.nextToken() == null) {
        throw new MalformedException("The document is empty.", text.length());
      }
      Json value = value(parser, 1);
      reason = "The document root must not be followed by other values.";
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, reason);
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new MalformedException(
          reason, e.getLocation() == null ? 0 : e.getLocation().getCharOffset());
    } catch (IOException e) {
      throw new MalformedException("Invalid encoding in string.", 0);
    }
  }

  /** A member's key, which must be of a length that MySQL can store. */
  public static Json key(Slice text) {
    if (text.length() > MAX_KEY_BYTES) {
      throw new SqlException(ErrorCode.JSON_KEY_TOO_LONG);
    }
    return Json.string(text);
  }

  private static Json value(JsonParser parser, int depth) throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new SqlException(ErrorCode.JSON_TOO_DEEP);
    }
    return switch (parser.currentToken()) {
      case START_ARRAY -> {
        List<Json> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(parser, depth + 1));
        }
        yield Json.array(elements);
      }
      case START_OBJECT -> {
        NavigableMap<Json, Json> members = new TreeMap<>(Json.KEY_ORDER);
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          Json key = key(text(parser));
          parser.nextToken();
          members.put(key, value(parser, depth + 1));
        }
        yield Json.object(members);
      }
      case VALUE_STRING -> Json.string(text(parser));
      case VALUE_NUMBER_INT -> integer(parser);
      case VALUE_NUMBER_FLOAT -> floatingPoint(parser);
      case VALUE_TRUE -> Json.of(JsonType.BOOLEAN, 1);
      case VALUE_FALSE -> Json.of(JsonType.BOOLEAN, 0);
      default -> Json.NULL;
    };
  }

  private static Slice text(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
      throw new JsonParseException(parser, "half of a surrogate pair");
    }
    return Slice.of(text);
  }

  private static Json integer(JsonParser parser) throws IOException {
    if (parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
      // MySQL takes a number that needs more than 32 bits for an unsigned one.
      long value = parser.getLongValue();
      return Json.of(
          value >> Integer.SIZE > 0 ? JsonType.UNSIGNED_INTEGER : JsonType.INTEGER, value);
    }
    BigInteger value = parser.getBigIntegerValue();
    return value.signum() > 0 && value.bitLength() == Long.SIZE
        ? Json.of(JsonType.UNSIGNED_INTEGER, value.longValue())
        : floatingPoint(parser);
  }

  private static Json floatingPoint(JsonParser parser) throws IOException {
    if (Double.isInfinite(parser.getDoubleValue())) {
      throw new JsonParseException(parser, "too large for a double");
    }
    return Json.of(parser.getDoubleValue());
  }
}
