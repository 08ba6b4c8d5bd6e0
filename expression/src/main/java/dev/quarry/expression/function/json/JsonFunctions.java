package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonText;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The functions that make and describe JSON values. */
public final class JsonFunctions {
  private JsonFunctions() {}

  @Scalar(name = "json_array", returns = GIVEN, mayFail = true)
  public static Slice array(Slice... elements) {
    return Json.array(Arrays.stream(elements).map(Json::at).toList()).binary();
  }

  /** Takes keys and values in turn. */
  @Scalar(name = "json_object", returns = GIVEN, args = Argument.STRING, mayFail = true)
  public static Slice object(Vector[] arguments, int row) {
    NavigableMap<Json, Json> members = new TreeMap<>(Json.KEY_ORDER);
    for (int i = 0; i < arguments.length; i += 2) {
      if (arguments[i].isNull(row)) {
        throw new SqlException(ErrorCode.JSON_NULL_KEY);
      }
      members.put(
          JsonReader.key(((BytesVector) arguments[i]).get(row, new Slice())),
          Json.at(((BytesVector) arguments[i + 1]).get(row, new Slice())));
    }
    return Json.object(members).binary();
  }

  @Scalar(name = "json_type", returns = GIVEN)
  public static String type(Slice document) {
    return Json.at(document).type().name().replace('_', ' ');
  }

  @Scalar(name = "json_depth", returns = GIVEN)
  public static long depth(Slice document) {
    return Json.at(document).depth();
  }

  @Scalar(name = "json_length", returns = GIVEN)
  public static long length(Slice document) {
    Json value = Json.at(document);
    return value.type().isContainer() ? value.size() : 1;
  }

  @Scalar(name = "json_keys", returns = GIVEN, mayBeNull = true)
  public static @Nullable Slice keys(Slice document) {
    Json value = Json.at(document);
    return value.type() == JsonType.OBJECT
        ? Json.array(List.copyOf(value.members().keySet())).binary()
        : null;
  }

  @Scalar(name = "json_storage_size", returns = GIVEN)
  public static long storageSize(Slice document) {
    return StorageSizes.of(Json.at(document));
  }

  /** A change writes the whole document anew, so it never leaves a gap. */
  @Scalar(name = "json_storage_free", returns = GIVEN)
  public static long storageFree(Slice document) {
    return 0;
  }

  @Scalar(name = "json_valid", returns = GIVEN, mayFail = true)
  public static boolean isValid(Slice text) {
    try {
      JsonReader.read(text);
      return true;
    } catch (JsonReader.MalformedException e) {
      return false;
    }
  }

  @Scalar(name = "json_pretty", returns = GIVEN)
  public static Slice pretty(Call call, Slice document) {
    ByteBuilder text = call.buffer();
    JsonText.appendPretty(Json.at(document), text);
    return text.slice();
  }

  @Scalar(name = "json_quote", returns = GIVEN)
  public static Slice quote(Call call, Slice text) {
    ByteBuilder quoted = call.buffer();
    JsonText.appendQuoted(text, quoted);
    return quoted.slice();
  }

  @Scalar(name = "json_unquote", returns = GIVEN)
  public static Slice unquoteDocument(Call call, Slice document) {
    ByteBuilder text = call.buffer();
    JsonText.appendUnquoted(Json.at(document), text);
    return text.slice();
  }

  /** Text that is not in quotes stays as it is. */
  @Scalar(name = "json_unquote", returns = GIVEN, mayFail = true)
  public static Slice unquoteText(Call call, Slice text) {
    boolean quoted =
        text.length() >= 2
            && text.data()[text.start()] == '"'
            && text.data()[text.end() - 1] == '"';
    return quoted
        ? Json.at(JsonCasts.parseArgument(call, text, 1, Slice.of("json_unquote"))).bytes()
        : text;
  }
}
