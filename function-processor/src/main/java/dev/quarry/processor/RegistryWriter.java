package dev.quarry.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes {@code FunctionRegistry}: switches, so that a look-up loads only what it finds. */
final class RegistryWriter {
  private RegistryWriter() {}

  static TypeSpec registry(List<Declaration> declarations) {
    return TypeSpec.classBuilder("FunctionRegistry")
        .addJavadoc("Finds the methods that are annotated with {@link Scalar}.\n")
        .addModifiers(PUBLIC, FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
        .addMethod(byName(declarations))
        .addMethod(byId(declarations))
        .build();
  }

  private static MethodSpec byName(List<Declaration> declarations) {
    Map<String, List<CodeBlock>> overloads = new TreeMap<>();
    for (Declaration declaration : declarations) {
      if (!declaration.returns().equals("GIVEN")) {
        for (String name : declaration.names()) {
          overloads.computeIfAbsent(name, unused -> new ArrayList<>()).add(instance(declaration));
        }
      }
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("byName")
            .addJavadoc("The overloads that SQL can call by a name.\n")
            .addModifiers(PUBLIC, STATIC)
            .returns(ParameterizedTypeName.get(ClassName.get(List.class), Names.OVERLOAD))
            .addParameter(String.class, "name")
            .beginControlFlow("switch (name)");
    overloads.forEach(
        (name, instances) ->
            method.addStatement(
                "case $S: return $T.of($L)", name, List.class, CodeBlock.join(instances, ", ")));
    return method.addStatement("default: return $T.of()", List.class).endControlFlow().build();
  }

  private static MethodSpec byId(List<Declaration> declarations) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("byId")
            .addJavadoc("The overload that a serialised plan names.\n")
            .addModifiers(PUBLIC, STATIC)
            .returns(Names.OVERLOAD)
            .addParameter(String.class, "id")
            .beginControlFlow("switch (id)");
    for (Declaration declaration : declarations) {
      method.addStatement("case $S: return $L", declaration.id(), instance(declaration));
    }
    return method
        .addStatement(
            "default: throw new $T($S + id)", IllegalArgumentException.class, "No function ")
        .endControlFlow()
        .build();
  }

  private static CodeBlock instance(Declaration declaration) {
    return CodeBlock.of("$T.$L()", declaration.loops(), declaration.methodName());
  }
}
