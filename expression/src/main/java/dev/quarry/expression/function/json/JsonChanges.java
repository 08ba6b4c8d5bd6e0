package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Argument;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonPath;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** The functions that make a changed copy of a document. Most take paths and values in turn. */
public final class JsonChanges {
  private JsonChanges() {}

  private interface Change {
    Json apply(Json document, JsonPath path, Json value);
  }

  private static Slice inTurn(Call call, Slice document, Slice[] pairs, Change change) {
    Json changed = Json.at(document);
    for (int i = 0; i < pairs.length; i += 2) {
      changed = change.apply(changed, Paths.single(call, i, pairs[i]), Json.at(pairs[i + 1]));
    }
    return changed.binary();
  }

  @Scalar(name = "json_set", returns = GIVEN, mayFail = true)
  public static Slice set(Call call, Slice document, Slice... pairs) {
    return inTurn(
        call,
        document,
        pairs,
        (old, path, value) ->
            path.find(old).isEmpty() ? add(old, path, value) : path.update(old, unused -> value));
  }

  @Scalar(name = "json_insert", returns = GIVEN, mayFail = true)
  public static Slice insert(Call call, Slice document, Slice... pairs) {
    return inTurn(
        call,
        document,
        pairs,
        (old, path, value) -> path.find(old).isEmpty() ? add(old, path, value) : old);
  }

  @Scalar(name = "json_replace", returns = GIVEN, mayFail = true)
  public static Slice replace(Call call, Slice document, Slice... pairs) {
    return inTurn(call, document, pairs, (old, path, value) -> path.update(old, unused -> value));
  }

  /** Puts a value where the path names none yet, if the place's parent is there. */
  private static Json add(Json document, JsonPath path, Json value) {
    return path.parent()
        .update(
            document,
            parent -> {
              if (!(path.lastLeg() instanceof JsonPath.Member member)) {
                return withElement(parent, (JsonPath.Elements) path.lastLeg(), value);
              }
              NavigableMap<Json, Json> members = parent.members();
              members.put(JsonReader.key(requireNonNull(member.key()).bytes()), value);
              return parent.type() == JsonType.OBJECT ? Json.object(members) : parent;
            });
  }

  private static Json withElement(Json array, JsonPath.Elements place, Json value) {
    List<Json> elements = array.elements();
    elements.add(Math.max(0, Math.min(elements.size(), place.first(elements.size()))), value);
    return Json.array(elements);
  }

  @Scalar(name = "json_array_append", returns = GIVEN, mayFail = true)
  public static Slice append(Call call, Slice document, Slice... pairs) {
    JsonPath.Elements end = new JsonPath.Elements(Integer.MAX_VALUE, Integer.MAX_VALUE, false);
    return inTurn(
        call,
        document,
        pairs,
        (old, path, value) -> path.update(old, array -> withElement(array, end, value)));
  }

  @Scalar(name = "json_array_insert", returns = GIVEN, mayFail = true)
  public static Slice insertElement(Call call, Slice document, Slice... pairs) {
    return inTurn(
        call,
        document,
        pairs,
        (old, path, value) -> {
          if (path.legs().isEmpty() || !(path.lastLeg() instanceof JsonPath.Elements place)) {
            throw new SqlException(ErrorCode.JSON_PATH_NOT_TO_CELL);
          }
          return path.parent()
              .update(
                  old,
                  array ->
                      array.type() == JsonType.ARRAY ? withElement(array, place, value) : array);
        });
  }

  @Scalar(name = "json_remove", returns = GIVEN, mayFail = true)
  public static Slice remove(Call call, Slice document, Slice... paths) {
    Json changed = Json.at(document);
    for (int i = 0; i < paths.length; i++) {
      JsonPath path = Paths.single(call, i, paths[i]);
      if (path.legs().isEmpty()) {
        throw new SqlException(ErrorCode.JSON_VACUOUS_PATH);
      }
      changed = path.parent().update(changed, parent -> without(parent, path.lastLeg()));
    }
    return changed.binary();
  }

  private static Json without(Json parent, JsonPath.Leg leg) {
    if (leg instanceof JsonPath.Member member) {
      NavigableMap<Json, Json> members = parent.members();
      return members.remove(member.key()) == null ? parent : Json.object(members);
    }
    List<Json> elements = parent.elements();
    int index = ((JsonPath.Elements) leg).first(elements.size());
    if (parent.type() != JsonType.ARRAY || index < 0 || index >= elements.size()) {
      return parent;
    }
    elements.remove(index);
    return Json.array(elements);
  }

  @Scalar(name = "json_merge_preserve", returns = GIVEN, mayFail = true)
  public static Slice mergePreserve(Slice... documents) {
    return Arrays.stream(documents)
        .map(Json::at)
        .reduce(JsonChanges::preserving)
        .orElseThrow()
        .binary();
  }

  private static Json preserving(Json left, Json right) {
    if (left.type() == JsonType.OBJECT && right.type() == JsonType.OBJECT) {
      NavigableMap<Json, Json> members = left.members();
      right.members().forEach((key, value) -> members.merge(key, value, JsonChanges::preserving));
      return Json.object(members);
    }
    List<Json> elements = left.elements();
    elements.addAll(right.elements());
    return Json.array(elements);
  }

  /** RFC 7396. A patch that is no object replaces what came before it, even a NULL. */
  @Scalar(
      name = "json_merge_patch",
      returns = GIVEN,
      args = Argument.STRING,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice mergePatch(Vector[] documents, int row) {
    Json result = null;
    for (int i = 0; i < documents.length; i++) {
      Json patch =
          documents[i].isNull(row)
              ? null
              : Json.at(((BytesVector) documents[i]).get(row, new Slice()));
      if (i == 0 || patch == null || patch.type() != JsonType.OBJECT) {
        result = patch;
      } else if (result != null) {
        result = patched(result, patch);
      }
    }
    return result == null ? null : result.binary();
  }

  private static Json patched(Json target, Json patch) {
    if (patch.type() != JsonType.OBJECT) {
      return patch;
    }
    NavigableMap<Json, Json> members = target.members();
    patch
        .members()
        .forEach(
            (key, value) ->
                members.compute(
                    key,
                    (unused, old) ->
                        value.type() == JsonType.NULL
                            ? null
                            : patched(old == null ? Json.NULL : old, value)));
    return Json.object(members);
  }
}
