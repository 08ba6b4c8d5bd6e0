package dev.quarry.expression.function.json;

import com.google.common.primitives.Ints;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.function.regexp.Regexps;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonOrder;
import dev.quarry.types.json.JsonPath;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import dev.quarry.types.text.Utf8;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks documents against a JSON Schema of draft 4. As in MySQL, a keyword with a value of the
 * wrong kind, a bad pattern and a reference that leads nowhere demand nothing.
 */
final class SchemaValidator {
  /** Bounds the recursion of a schema that refers to itself. */
  private static final int MAX_DEPTH = 4 * Json.MAX_DEPTH;

  /** The first requirement that a document fails. */
  record Violation(String keyword, Pointer inSchema, Pointer inDocument) {}

  private final byte[] source;
  private final Rules root;
  private final EvaluationContext context;
  private final Map<String, Optional<Predicate<Slice>>> patterns = new HashMap<>();

  SchemaValidator(byte[] schema, EvaluationContext context) {
    source = schema;
    root = new Rules(Json.at(Slice.of(schema)), Pointer.ROOT, 0);
    this.context = context;
  }

  boolean isFor(Slice schema) {
    return Arrays.equals(source, 0, source.length, schema.data(), schema.start(), schema.end());
  }

  @Nullable Violation validate(Json document) {
    return root.check(document, Pointer.ROOT);
  }

  private Optional<Predicate<Slice>> pattern(Json text) {
    return patterns.computeIfAbsent(text.bytes().toString(), Regexps::tester);
  }

  /** One schema, or a part of one. */
  private final class Rules {
    private final Json schema;
    private final Pointer place;
    private final int depth;

    Rules(Json schema, Pointer place, int depth) {
      this.schema = schema;
      this.place = place;
      this.depth = depth;
    }

    /** A member or an element. One that is missing is null, which demands nothing. */
    Rules part(Object step) {
      Json found;
      if (schema.type() == JsonType.ARRAY) {
        Integer index = Ints.tryParse(step.toString());
        found = index != null && index >= 0 && index < schema.size() ? schema.get(index) : null;
      } else {
        found = schema.member(step instanceof Json key ? key : Json.string(step.toString()));
      }
      return new Rules(found == null ? Json.NULL : found, place.then(step), depth + 1);
    }

    boolean is(JsonType type) {
      return schema.type() == type;
    }

    boolean isBoolean(boolean value) {
      return is(JsonType.BOOLEAN) && (schema.longValue() != 0) == value;
    }

    List<Rules> parts() {
      return IntStream.range(0, is(JsonType.ARRAY) ? schema.size() : 0)
          .mapToObj(this::part)
          .toList();
    }

    @Nullable Violation check(Json value, Pointer at) {
      if (!is(JsonType.OBJECT)) {
        return null;
      }
      context.checkCancelled();
      if (depth > MAX_DEPTH) {
        throw new SqlException(ErrorCode.JSON_TOO_DEEP);
      }
      Rules reference = part("$ref");
      if (reference.is(JsonType.STRING)) {
        Rules target = referredTo(reference.schema.bytes().toString());
        return JsonPath.isSamePlace(target.schema, schema) ? null : target.check(value, at);
      }
      if (!hasType(value)) {
        return new Violation("type", place, at);
      }
      Violation inner =
          value.type() == JsonType.OBJECT
              ? checkMembers(value, at)
              : value.type() == JsonType.ARRAY ? checkElements(value, at) : null;
      String failed = inner != null ? null : failedKeyword(value, at);
      return failed == null ? inner : new Violation(failed, place, at);
    }

    private Rules referredTo(String uri) {
      if (!uri.startsWith("#")) {
        throw SqlException.notSupported("references in JSON Schema");
      }
      Rules target = new Rules(root.schema, Pointer.ROOT, depth + 1);
      for (String step : Pointer.steps(uri)) {
        target = target.part(step);
      }
      return new Rules(target.schema, target.place, depth + 1);
    }

    private boolean hasType(Json value) {
      Rules wanted = part("type");
      Set<String> names =
          switch (value.type()) {
            case INTEGER, UNSIGNED_INTEGER -> Set.of("integer", "number");
            case DOUBLE, DECIMAL -> Set.of("number");
            case NULL, BOOLEAN, OBJECT, ARRAY ->
                Set.of(value.type().name().toLowerCase(Locale.ROOT));
            default -> Set.of("string");
          };
      return wanted.is(JsonType.NULL)
          || Lists.anyMatch(
              wanted.schema.elements(),
              name -> name.type() == JsonType.STRING && names.contains(name.bytes().toString()));
    }

    private @Nullable Violation checkMembers(Json object, Pointer at) {
      Rules byPattern = part("patternProperties");
      Set<Json> expressions = byPattern.schema.members().keySet();
      for (int i = 0; i < object.size(); i++) {
        Json key = object.key(i);
        Pointer member = at.then(key);
        Rules rules = part("properties").part(key);
        boolean known = !rules.is(JsonType.NULL);
        for (Json expression : expressions) {
          if (pattern(expression).filter(test -> test.test(key.bytes())).isPresent()) {
            known = true;
            if (byPattern.part(expression).check(object.get(i), member) != null) {
              return new Violation("patternProperties", place, member);
            }
          }
        }
        rules = known ? rules : part("additionalProperties");
        Violation found =
            rules.isBoolean(false)
                ? new Violation("additionalProperties", place, member)
                : rules.check(object.get(i), member);
        if (found != null) {
          return found;
        }
      }
      return null;
    }

    private @Nullable Violation checkElements(Json array, Pointer at) {
      Rules items = part("items");
      Set<Json> seen =
          part("uniqueItems").isBoolean(true) ? new TreeSet<>(JsonOrder::compare) : null;
      for (int i = 0; i < array.size(); i++) {
        Rules rules =
            !items.is(JsonType.ARRAY)
                ? items
                : i < items.schema.size() ? items.part(i) : part("additionalItems");
        Violation found =
            rules != items && rules.isBoolean(false)
                ? new Violation("additionalItems", place, at.then(i))
                : rules.check(array.get(i), at.then(i));
        if (found != null) {
          return found;
        }
        if (seen != null && !seen.add(array.get(i))) {
          return new Violation("uniqueItems", place, at.then(i));
        }
      }
      return null;
    }

    private @Nullable String failedKeyword(Json value, Pointer at) {
      String ofType =
          switch (value.type()) {
            case OBJECT -> failedForObject(value, at);
            case ARRAY -> failedCount("Items", value.size());
            case STRING -> failedForString(value.bytes());
            default -> value.type().isNumber() ? failedForNumber(value.decimalValue()) : null;
          };
      if (ofType != null) {
        return ofType;
      }
      List<Rules> choices = part("enum").parts();
      if (!choices.isEmpty()
          && !Lists.anyMatch(choices, choice -> JsonOrder.compare(choice.schema, value) == 0)) {
        return "enum";
      }
      for (String keyword : List.of("allOf", "anyOf", "oneOf")) {
        List<Rules> all = part(keyword).parts();
        long passed = all.stream().filter(rules -> rules.check(value, at) == null).count();
        boolean holds =
            keyword.equals("allOf")
                ? passed == all.size()
                : keyword.equals("anyOf") ? passed > 0 : passed == 1;
        if (!holds && !all.isEmpty()) {
          return keyword;
        }
      }
      return part("not").is(JsonType.OBJECT) && part("not").check(value, at) == null ? "not" : null;
    }

    private @Nullable String failedForObject(Json object, Pointer at) {
      if (!part("required").areMembersOf(object)) {
        return "required";
      }
      String ofCount = failedCount("Properties", object.size());
      Rules dependencies = part("dependencies");
      for (Json key : dependencies.schema.members().keySet()) {
        Rules needed = dependencies.part(key);
        if (ofCount == null
            && object.member(key) != null
            && (!needed.areMembersOf(object) || needed.check(object, at) != null)) {
          return "dependencies";
        }
      }
      return ofCount;
    }

    private boolean areMembersOf(Json object) {
      return Lists.allMatch(
          parts(), name -> !name.is(JsonType.STRING) || object.member(name.schema) != null);
    }

    private @Nullable String failedForString(Slice text) {
      String ofLength = failedCount("Length", Utf8.length(text.data(), text.start(), text.end()));
      Rules expression = part("pattern");
      return ofLength == null
              && expression.is(JsonType.STRING)
              && pattern(expression.schema).filter(test -> !test.test(text)).isPresent()
          ? "pattern"
          : ofLength;
    }

    private @Nullable String failedCount(String what, int count) {
      Rules least = part("min" + what);
      Rules most = part("max" + what);
      if (least.is(JsonType.INTEGER) && count < least.schema.longValue()) {
        return "min" + what;
      }
      return most.is(JsonType.INTEGER)
              && most.schema.longValue() >= 0
              && count > most.schema.longValue()
          ? "max" + what
          : null;
    }

    private @Nullable String failedForNumber(BigDecimal number) {
      if (passes(number, "minimum", "exclusiveMinimum", -1)) {
        return "minimum";
      }
      if (passes(number, "maximum", "exclusiveMaximum", 1)) {
        return "maximum";
      }
      Json unit = part("multipleOf").schema;
      return unit.type().isNumber()
              && unit.doubleValue() > 0
              && number.remainder(unit.decimalValue()).signum() != 0
          ? "multipleOf"
          : null;
    }

    /** Whether a number lies beyond a bound, in the direction of the sign. */
    private boolean passes(BigDecimal number, String bound, String exclusive, int sign) {
      Json limit = part(bound).schema;
      return limit.type().isNumber()
          && sign * number.compareTo(limit.decimalValue())
              >= (part(exclusive).isBoolean(true) ? 0 : 1);
    }
  }
}
