package dev.quarry.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;

/**
 * Writes {@code FooLoops} for a class {@code Foo} of functions. Each function gets a nested class,
 * which the JVM loads only when its accessor, named like the method, is first called.
 */
final class OverloadWriter {
  private OverloadWriter() {}

  static TypeSpec loopsClass(ClassName name, List<Declaration> declarations) {
    TypeSpec.Builder loops =
        TypeSpec.classBuilder(name)
            .addModifiers(PUBLIC, FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    for (Declaration declaration : declarations) {
      String method = declaration.methodName();
      ClassName nested =
          name.nestedClass(Character.toUpperCase(method.charAt(0)) + method.substring(1) + "Loop");
      loops
          .addOriginatingElement(declaration.method())
          .addType(overloadClass(nested, declaration))
          .addMethod(
              MethodSpec.methodBuilder(method)
                  .addModifiers(PUBLIC, STATIC)
                  .returns(Names.OVERLOAD)
                  .addStatement("return $T.INSTANCE", nested)
                  .build());
    }
    return loops.build();
  }

  private static TypeSpec overloadClass(ClassName name, Declaration declaration) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(PRIVATE, STATIC, FINAL)
            .superclass(Names.OVERLOAD)
            .addField(
                FieldSpec.builder(Names.OVERLOAD, "INSTANCE", STATIC, FINAL)
                    .initializer("new $T()", name)
                    .build())
            .addMethod(constructor(declaration));
    MethodSpec.Builder apply =
        overVectors("apply").addAnnotation(Override.class).addModifiers(PUBLIC);
    ExecutableElement narrow = declaration.narrow();
    if (narrow != null) {
      type.addMethod(
          overVectors("applyNarrow")
              .addModifiers(PRIVATE, STATIC)
              .addCode(LoopWriter.loop(declaration, narrow))
              .build());
      apply
          .beginControlFlow("if (!mayHaveWide(arguments))")
          .beginControlFlow("try")
          .addStatement("applyNarrow(call, arguments, rows, result)")
          .addStatement("return")
          .nextControlFlow("catch ($T tooWide)", ArithmeticException.class)
          .addComment("The general loop does the whole chunk again.")
          .endControlFlow()
          .endControlFlow();
    }
    return type.addMethod(apply.addCode(LoopWriter.loop(declaration, declaration.method())).build())
        .build();
  }

  private static MethodSpec constructor(Declaration declaration) {
    ExecutableElement method = declaration.method();
    return MethodSpec.constructorBuilder()
        .addStatement(
            "super($S, $S, $T.of($L), $T.of($L), $L, $T.$L)",
            declaration.id(),
            declaration.names().get(0),
            Set.class,
            constants(Names.TRAIT, declaration.traits()),
            List.class,
            constants(Names.ARGUMENT, declaration.arguments()),
            method.isVarArgs() || Declaration.takesVectors(method),
            Names.RETURNS,
            declaration.returns())
        .build();
  }

  private static CodeBlock constants(ClassName type, List<String> names) {
    return names.stream()
        .map(name -> CodeBlock.of("$T.$L", type, name))
        .collect(CodeBlock.joining(", "));
  }

  private static MethodSpec.Builder overVectors(String name) {
    return MethodSpec.methodBuilder(name)
        .addParameter(Names.CALL, "call")
        .addParameter(Carrier.VECTORS.type, "arguments")
        .addParameter(TypeName.INT, "rows")
        .addParameter(Names.VECTOR, "result");
  }
}
