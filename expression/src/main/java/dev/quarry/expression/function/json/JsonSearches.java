package dev.quarry.expression.function.json;

import static dev.quarry.expression.function.Returns.GIVEN;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Like;
import dev.quarry.expression.typing.JsonCalls;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonOrder;
import dev.quarry.types.json.JsonPath;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that look inside a document. */
public final class JsonSearches {
  private JsonSearches() {}

  /** Gives an array, unless its one path can name only one value. */
  @Scalar(name = "json_extract", returns = GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice extract(Call call, Slice document, Slice... paths) {
    List<Json> found = new ArrayList<>();
    for (int i = 0; i < paths.length; i++) {
      found.addAll(Paths.any(call, i, paths[i]).find(Json.at(document)));
    }
    if (found.isEmpty()) {
      return null;
    }
    return (paths.length > 1 || Paths.hasWildcard(call, 0, paths[0])
            ? Json.array(found)
            : found.get(0))
        .binary();
  }

  /** The part of a document that another function's optional path names. */
  @Scalar(name = "json_extract", returns = GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice extractOne(Call call, Slice document, Slice path) {
    List<Json> found = Paths.single(call, 0, path).find(Json.at(document));
    return found.isEmpty() ? null : found.get(0).binary();
  }

  /** An array of all that a path names, which may be empty. */
  @Scalar(name = "json_matches", returns = GIVEN, mayFail = true)
  public static Slice matches(Call call, Slice document, Slice path) {
    return Json.array(Paths.any(call, 0, path).find(Json.at(document))).binary();
  }

  @Scalar(name = "json_contains", returns = GIVEN)
  public static boolean contains(Slice target, Slice candidate) {
    return holds(Json.at(target), Json.at(candidate));
  }

  private static boolean holds(Json target, Json candidate) {
    if (target.type() == JsonType.OBJECT) {
      return candidate.type() == JsonType.OBJECT
          && candidate.members().entrySet().stream()
              .allMatch(
                  wanted -> {
                    Json member = target.member(wanted.getKey());
                    return member != null && holds(member, wanted.getValue());
                  });
    }
    if (target.type() != JsonType.ARRAY) {
      return JsonOrder.compare(target, candidate) == 0;
    }
    List<Json> elements = target.elements();
    return Lists.allMatch(
        candidate.elements(),
        wanted -> Lists.anyMatch(elements, element -> holds(element, wanted)));
  }

  @Scalar(name = "json_overlaps", returns = GIVEN)
  public static boolean overlaps(Slice first, Slice second) {
    Json left = Json.at(first);
    Json right = Json.at(second);
    if (left.type() == JsonType.OBJECT && right.type() == JsonType.OBJECT) {
      return left.members().entrySet().stream()
          .anyMatch(
              member -> {
                Json other = right.member(member.getKey());
                return other != null && JsonOrder.compare(member.getValue(), other) == 0;
              });
    }
    Set<Json> elements = new TreeSet<>(JsonOrder::compare);
    elements.addAll(left.elements());
    return Lists.anyMatch(right.elements(), elements::contains);
  }

  @Scalar(name = "member of", returns = GIVEN)
  public static boolean isMember(Slice value, Slice array) {
    return Lists.anyMatch(
        Json.at(array).elements(), element -> JsonOrder.compare(element, Json.at(value)) == 0);
  }

  @Scalar(name = "json_contains_path", returns = GIVEN, mayFail = true)
  public static boolean containsPath(Call call, Slice document, String oneOrAll, Slice... paths) {
    boolean all = wantsAll(call, oneOrAll);
    long found =
        IntStream.range(0, paths.length)
            .filter(i -> !Paths.any(call, i, paths[i]).find(Json.at(document)).isEmpty())
            .count();
    return all ? found == paths.length : found > 0;
  }

  private static boolean wantsAll(Call call, String oneOrAll) {
    if (!oneOrAll.equalsIgnoreCase("one") && !oneOrAll.equalsIgnoreCase("all")) {
      throw new SqlException(ErrorCode.JSON_ONE_OR_ALL, call.expression().function().name());
    }
    return oneOrAll.equalsIgnoreCase("all");
  }

  /** The places of the strings that are like a pattern, beneath any of the paths. */
  @Scalar(name = "json_search", returns = GIVEN, mayFail = true, mayBeNull = true)
  public static @Nullable Slice search(
      Call call, Slice document, String oneOrAll, Slice pattern, Slice escape, Slice... paths) {
    boolean all = wantsAll(call, oneOrAll);
    Json root = Json.at(document);
    List<Json> starts =
        IntStream.range(0, paths.length)
            .mapToObj(i -> Paths.any(call, i, paths[i]).find(root))
            .flatMap(List::stream)
            .toList();
    List<Json> places = new ArrayList<>();
    collect(
        root,
        "$",
        paths.length == 0,
        starts,
        Like.matcher(pattern, escape, JsonCalls.TEXT),
        places);
    if (places.isEmpty()) {
      return null;
    }
    return (all && places.size() > 1 ? Json.array(places) : places.get(0)).binary();
  }

  private static void collect(
      Json value,
      String place,
      boolean beneathStart,
      List<Json> starts,
      Predicate<Slice> pattern,
      List<Json> places) {
    boolean searched =
        beneathStart || Lists.anyMatch(starts, start -> JsonPath.isSamePlace(start, value));
    if (searched && value.type() == JsonType.STRING && pattern.test(value.bytes())) {
      places.add(Json.string(Slice.of(place)));
    }
    for (int i = 0; value.type().isContainer() && i < value.size(); i++) {
      String leg = value.type() == JsonType.OBJECT ? JsonPath.legFor(value.key(i)) : "[" + i + "]";
      collect(value.get(i), place + leg, searched, starts, pattern, places);
    }
  }
}
