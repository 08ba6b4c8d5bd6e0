package dev.quarry.processor;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * What one annotated method says about itself.
 *
 * @param arguments names of constants of {@code Argument}
 * @param returns the name of a constant of {@code Returns}
 * @param traits names of constants of {@code ScalarFunction.Trait}
 */
record Declaration(
    ExecutableElement method,
    @Nullable ExecutableElement narrow,
    List<String> names,
    List<String> arguments,
    String returns,
    List<String> traits) {
  private static final Map<String, String> TRAIT_OF_FLAG =
      new TreeMap<>(
          Map.of(
              "mayFail",
              "MAY_FAIL",
              "mayBeNull",
              "MAY_RETURN_NULL",
              "readsContext",
              "READS_CONTEXT",
              "setsCollation",
              "SETS_COLLATION",
              "isVolatile",
              "VOLATILE",
              "rowByRow",
              "ROW_BY_ROW"));

  static Declaration of(ExecutableElement method, Elements elements) {
    if (!method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))) {
      throw new IllegalArgumentException("A function must be public and static");
    }
    Map<String, Object> values = new HashMap<>();
    for (AnnotationMirror mirror : method.getAnnotationMirrors()) {
      if (mirror.getAnnotationType().toString().equals(Names.ANNOTATION)) {
        elements
            .getElementValuesWithDefaults(mirror)
            .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
      }
    }
    List<String> traits = new ArrayList<>();
    if (!takesVectors(method)) {
      traits.add("NULL_ON_NULL");
    }
    TRAIT_OF_FLAG.forEach(
        (flag, trait) -> {
          if (Boolean.TRUE.equals(values.get(flag))) {
            traits.add(trait);
          }
        });
    String narrow = text(values.get("narrow"));
    return new Declaration(
        method,
        narrow.isEmpty() ? null : sibling(method, narrow),
        texts(values.get("name")),
        texts(values.get("args")),
        text(values.get("returns")),
        traits);
  }

  private static ExecutableElement sibling(ExecutableElement method, String name) {
    return ElementFilter.methodsIn(
            requireNonNull(method.getEnclosingElement()).getEnclosedElements())
        .stream()
        .filter(other -> other.getSimpleName().contentEquals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no method " + name));
  }

  private static String text(@Nullable Object value) {
    return value instanceof VariableElement constant
        ? constant.getSimpleName().toString()
        : String.valueOf(value);
  }

  private static List<String> texts(@Nullable Object values) {
    return ((List<?>) requireNonNull(values))
        .stream().map(value -> text(((AnnotationValue) value).getValue())).toList();
  }

  /** Whether the method reads the vectors itself, and so sees NULLs. */
  static boolean takesVectors(ExecutableElement method) {
    return !method.isVarArgs()
        && method.getParameters().stream()
            .anyMatch(parameter -> Carrier.of(parameter.asType()) == Carrier.VECTORS);
  }

  ClassName owner() {
    return ClassName.get((TypeElement) method.getEnclosingElement());
  }

  /** The generated class that holds the loops of all functions of the owner. */
  ClassName loops() {
    return owner().peerClass(owner().simpleName() + "Loops");
  }

  String methodName() {
    return method.getSimpleName().toString();
  }

  String id() {
    return owner().simpleName() + "." + methodName();
  }

  boolean mayBeNull() {
    return traits.contains("MAY_RETURN_NULL");
  }
}
