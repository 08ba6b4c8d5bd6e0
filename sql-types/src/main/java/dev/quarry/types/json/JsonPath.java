package dev.quarry.types.json;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path into a document, such as {@code $.orders[0].total}. */
public record JsonPath(List<Leg> legs) {
  private static final String INDEX = "(\\d+|last(?:\\s*-\\s*\\d+)?)";
  private static final String IDENTIFIER =
      "[\\p{L}\\p{Nl}_$][\\p{L}\\p{Nl}\\p{M}\\p{Nd}\\p{Pc}$\\u200C\\u200D]*+";
  private static final Pattern PLAIN_KEY = Pattern.compile(IDENTIFIER);
  private static final Pattern LEG =
      Pattern.compile(
          "\\s*(?:\\.\\s*(?<key>"
              + IDENTIFIER
              + "|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\*)"
              + "|\\[\\s*(?:(?<all>\\*)|(?<from>"
              + INDEX
              + ")(?:\\s+to\\s+(?<to>"
              + INDEX
              + "))?)\\s*]"
              + "|\\*\\*(?=\\s*[.\\[]))");

  /** One step. */
  public sealed interface Leg {}

  /** The member with a key, or without one every member. */
  public record Member(@Nullable Json key) implements Leg {}

  /**
   * The elements between two positions; a negative one counts from the end, where -1 is the last.
   */
  public record Elements(int from, int to, boolean isRange) implements Leg {
    static final Elements ALL = new Elements(0, Integer.MAX_VALUE, true);

    /** Where the first lies in an array of that size, which may be outside it. */
    public int first(int size) {
      return from < 0 ? size + from : from;
    }

    int last(int size) {
      return Math.min(size - 1, to < 0 ? size + to : to);
    }
  }

  /** The value itself and all that lies beneath it. */
  public record Descendants() implements Leg {}

  /** Parses a path, or fails with error 3143. */
  public static JsonPath parse(String written) {
    String text = written.stripTrailing();
    int at = text.length() - text.stripLeading().length();
    if (!text.startsWith("$", at)) {
      throw new SqlException(ErrorCode.INVALID_JSON_PATH, at + 1);
    }
    List<Leg> legs = new ArrayList<>();
    Matcher matcher = LEG.matcher(text);
    for (at++; at < text.length(); at = matcher.end()) {
      Leg leg = matcher.region(at, text.length()).lookingAt() ? leg(matcher) : null;
      if (leg == null) {
        throw new SqlException(ErrorCode.INVALID_JSON_PATH, at + 1);
      }
      legs.add(leg);
    }
    return new JsonPath(legs);
  }

  private static @Nullable Leg leg(Matcher matcher) {
    String key = matcher.group("key");
    try {
      if (key != null) {
        return new Member(
            key.equals("*")
                ? null
                : key.startsWith("\"")
                    ? JsonReader.read(Slice.of(key))
                    : Json.string(Slice.of(key)));
      } else if (matcher.group("from") == null) {
        return matcher.group("all") == null ? new Descendants() : Elements.ALL;
      }
      boolean range = matcher.group("to") != null;
      int from = position(matcher.group("from"));
      int to = range ? position(matcher.group("to")) : from;
      return (from < 0) == (to < 0) && from > to ? null : new Elements(from, to, range);
    } catch (JsonReader.MalformedException | ArithmeticException invalid) {
      return null;
    }
  }

  private static int position(String text) {
    BigInteger number = new BigInteger("0" + text.replaceAll("\\D", ""));
    if (number.bitLength() > Integer.SIZE) {
      throw new ArithmeticException();
    }
    int distance = (int) Math.min(Integer.MAX_VALUE, number.longValue());
    return text.startsWith("last") ? -1 - distance : distance;
  }

  /** The leg that names a member, as it is written in a path. */
  public static String legFor(Json key) {
    String text = key.bytes().toString();
    return "." + (PLAIN_KEY.matcher(text).matches() ? text : key.toString());
  }

  /** Whether it can name more than one value. */
  public boolean hasWildcard() {
    return legs.stream()
        .anyMatch(
            leg ->
                leg instanceof Member member
                    ? member.key == null
                    : !(leg instanceof Elements elements) || elements.isRange);
  }

  public JsonPath parent() {
    return new JsonPath(legs.subList(0, legs.size() - 1));
  }

  public Leg lastLeg() {
    return legs.get(legs.size() - 1);
  }

  /** The values that it names, each once. They are views of the document. */
  public List<Json> find(Json document) {
    List<Json> found = List.of(document);
    for (Leg leg : legs) {
      List<Json> next = new ArrayList<>();
      found.forEach(value -> follow(leg, value, next));
      if (found.size() > 1) {
        Set<Integer> seen = new HashSet<>();
        next.removeIf(value -> !seen.add(value.position()));
      }
      found = next;
    }
    return found;
  }

  /** Whether two views that were found in one document are of the same place. */
  public static boolean isSamePlace(Json one, Json other) {
    return one.position() == other.position();
  }

  private static void follow(Leg leg, Json value, List<Json> out) {
    if (leg instanceof Member member) {
      Json named = member.key == null ? null : value.member(member.key);
      out.addAll(
          member.key == null
              ? value.members().values()
              : named == null ? List.of() : List.of(named));
    } else if (leg instanceof Elements elements) {
      // Any other value counts as an array that holds it, except under [*].
      boolean array = value.type() == JsonType.ARRAY;
      int size = array ? value.size() : elements.equals(Elements.ALL) ? 0 : 1;
      for (int i = Math.max(0, elements.first(size)); i <= elements.last(size); i++) {
        out.add(array ? value.get(i) : value);
      }
    } else {
      out.add(value);
      for (int i = 0; value.type().isContainer() && i < value.size(); i++) {
        follow(leg, value.get(i), out);
      }
    }
  }

  /**
   * The document with the value at this path changed, if there is one. It must have no wildcard.
   */
  public Json update(Json document, UnaryOperator<Json> change) {
    return update(document, 0, change);
  }

  private Json update(Json value, int first, UnaryOperator<Json> change) {
    for (int leg = first; leg < legs.size(); leg++) {
      int next = leg + 1;
      if (legs.get(leg) instanceof Member member) {
        NavigableMap<Json, Json> members = value.members();
        return members.computeIfPresent(member.key, (key, old) -> update(old, next, change)) == null
            ? value
            : Json.object(members);
      }
      List<Json> elements = value.elements();
      int index = ((Elements) legs.get(leg)).first(elements.size());
      if (index < 0 || index >= elements.size()) {
        return value;
      } else if (value.type() == JsonType.ARRAY) {
        elements.set(index, update(elements.get(index), next, change));
        return Json.array(elements);
      }
    }
    return change.apply(value);
  }
}
