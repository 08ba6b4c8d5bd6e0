package dev.quarry.processor;

import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/**
 * Writes the loop that calls one method for each row. The code sees the variables {@code call},
 * {@code arguments}, {@code rows} and {@code result}.
 */
final class LoopWriter {
  private final Declaration declaration;
  private final ExecutableElement method;
  private final CodeBlock.Builder code = CodeBlock.builder();
  private final CodeBlock.Builder beforeCall = CodeBlock.builder();
  private final List<CodeBlock> operands = new ArrayList<>();
  private int values;

  private LoopWriter(Declaration declaration, ExecutableElement method) {
    this.declaration = declaration;
    this.method = method;
  }

  /** The loop around the declared method or its narrow companion. */
  static CodeBlock loop(Declaration declaration, ExecutableElement method) {
    return new LoopWriter(declaration, method).write();
  }

  private CodeBlock write() {
    int count = method.getParameters().size();
    for (int i = 0; i < count; i++) {
      TypeMirror type = method.getParameters().get(i).asType();
      if (method.isVarArgs() && i == count - 1) {
        bindRest(Carrier.of(((ArrayType) type).getComponentType()));
      } else {
        bind(Carrier.of(type));
      }
    }
    CodeBlock call =
        CodeBlock.of(
            "$T.$L($L)",
            declaration.owner(),
            method.getSimpleName(),
            CodeBlock.join(operands, ", "));
    Carrier result = Carrier.of(method.getReturnType());
    if (result.vector.equals(Names.BYTES_VECTOR)) {
      appendEach(result, call);
    } else {
      storeEach(result, call);
    }
    return code.build();
  }

  private void bind(Carrier carrier) {
    if (!carrier.isValue()) {
      operands.add(
          CodeBlock.of(
              carrier == Carrier.CALL ? "call" : carrier == Carrier.ROW ? "row" : "arguments"));
      return;
    }
    int index = values++;
    if (carrier.type.isPrimitive()) {
      code.addStatement(
          "$T[] in$L = (($T) arguments[$L]).values()", carrier.type, index, carrier.vector, index);
      operands.add(CodeBlock.of("in$L[row]", index));
      return;
    }
    code.addStatement("$1T in$2L = ($1T) arguments[$2L]", carrier.vector, index);
    if (carrier == Carrier.SLICE) {
      code.addStatement("$1T view$2L = new $1T()", Names.SLICE, index);
    }
    operands.add(carrier.read(CodeBlock.of("in$L", index), "view" + index));
  }

  private void bindRest(Carrier carrier) {
    code.addStatement("$1T[] rest = new $1T[arguments.length - $2L]", carrier.type, values);
    if (carrier == Carrier.SLICE) {
      code.addStatement("$T.setAll(rest, i -> new $T())", Arrays.class, Names.SLICE);
    }
    CodeBlock vector = CodeBlock.of("(($T) arguments[$L + i])", carrier.vector, values);
    beforeCall
        .beginControlFlow("for (int i = 0; i < rest.length; i++)")
        .addStatement("rest[i] = $L", carrier.read(vector, "rest[i]"))
        .endControlFlow();
    operands.add(CodeBlock.of("rest"));
  }

  /** Values of fixed width are written in place, by a loop with no test if nothing is NULL. */
  private void storeEach(Carrier result, CodeBlock call) {
    code.addStatement("result.reset(rows)");
    if (result == Carrier.DECIMAL) {
      code.addStatement("$1T out = ($1T) result", result.vector);
    } else {
      Carrier stored = result == Carrier.BOOLEAN ? Carrier.LONG : result;
      code.addStatement("$T[] out = (($T) result).values()", stored.type, stored.vector);
    }
    CodeBlock store = store(result, call);
    if (!Declaration.takesVectors(method)) {
      code.beginControlFlow("if (inheritNulls(arguments, result))")
          .beginControlFlow("for (int row = 0; row < rows; row++)")
          .beginControlFlow("if (!result.isNull(row))")
          .add(store)
          .endControlFlow()
          .endControlFlow()
          .addStatement("return")
          .endControlFlow();
    }
    code.beginControlFlow("for (int row = 0; row < rows; row++)").add(store).endControlFlow();
  }

  private CodeBlock store(Carrier result, CodeBlock call) {
    CodeBlock.Builder store = beforeCall.build().toBuilder();
    if (result == Carrier.DECIMAL) {
      return store
          .add(useUnlessNull(result, call, "out.set(row, value)", "out.setNull(row)"))
          .build();
    }
    store.addStatement(result == Carrier.BOOLEAN ? "out[row] = $L ? 1 : 0" : "out[row] = $L", call);
    if (declaration.mayBeNull() && method == declaration.method()) {
      store
          .beginControlFlow("if (call.takeNull())")
          .addStatement("result.setNull(row)")
          .endControlFlow();
    }
    return store.build();
  }

  private void appendEach(Carrier result, CodeBlock call) {
    code.addStatement("$1T out = ($1T) result", result.vector).addStatement("out.clear()");
    boolean skipsNulls = !Declaration.takesVectors(method);
    if (skipsNulls) {
      code.addStatement("boolean someNull = mayHaveNulls(arguments)");
    }
    code.beginControlFlow("for (int row = 0; row < rows; row++)");
    if (skipsNulls) {
      code.beginControlFlow("if (someNull && hasNull(arguments, row))")
          .addStatement("out.appendNull()")
          .addStatement("continue")
          .endControlFlow();
    }
    code.add(beforeCall.build())
        .add(useUnlessNull(result, call, "out.append(value)", "out.appendNull()"))
        .endControlFlow();
  }

  private CodeBlock useUnlessNull(Carrier result, CodeBlock call, String use, String onNull) {
    CodeBlock.Builder block = CodeBlock.builder().addStatement("$T value = $L", result.type, call);
    if (!declaration.mayBeNull()) {
      return block.addStatement(use).build();
    }
    return block
        .beginControlFlow("if (value == null)")
        .addStatement(onNull)
        .nextControlFlow("else")
        .addStatement(use)
        .endControlFlow()
        .build();
  }
}
