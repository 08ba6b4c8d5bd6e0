package dev.quarry.processor;

import com.palantir.javapoet.ClassName;

/** The classes that generated code refers to. This module cannot depend on them. */
final class Names {
  static final String FUNCTION_PACKAGE = "dev.quarry.expression.function";
  static final String ANNOTATION = FUNCTION_PACKAGE + ".Scalar";

  static final ClassName OVERLOAD = ClassName.get(FUNCTION_PACKAGE, "Overload");
  static final ClassName ARGUMENT = ClassName.get(FUNCTION_PACKAGE, "Argument");
  static final ClassName RETURNS = ClassName.get(FUNCTION_PACKAGE, "Returns");
  static final ClassName CALL = ClassName.get("dev.quarry.expression", "Call");
  static final ClassName TRAIT = ClassName.get("dev.quarry.expression", "ScalarFunction", "Trait");
  static final ClassName SLICE = ClassName.get("dev.quarry.types.text", "Slice");
  static final ClassName VECTOR = vector("Vector");
  static final ClassName LONG_VECTOR = vector("LongVector");
  static final ClassName DOUBLE_VECTOR = vector("DoubleVector");
  static final ClassName DECIMAL_VECTOR = vector("DecimalVector");
  static final ClassName BYTES_VECTOR = vector("BytesVector");

  private Names() {}

  private static ClassName vector(String name) {
    return ClassName.get("dev.quarry.types.vector", name);
  }
}
