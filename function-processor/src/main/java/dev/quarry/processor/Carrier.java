package dev.quarry.processor;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.math.BigDecimal;
import javax.lang.model.type.TypeMirror;

/** A Java type that a function's method may take or return. */
@SuppressWarnings("ImmutableEnumChecker") // type names are immutable
enum Carrier {
  LONG(TypeName.LONG, Names.LONG_VECTOR),
  BOOLEAN(TypeName.BOOLEAN, Names.LONG_VECTOR),
  DOUBLE(TypeName.DOUBLE, Names.DOUBLE_VECTOR),
  DECIMAL(ClassName.get(BigDecimal.class), Names.DECIMAL_VECTOR),
  SLICE(Names.SLICE, Names.BYTES_VECTOR),
  STRING(ClassName.get(String.class), Names.BYTES_VECTOR),
  CALL(Names.CALL, Names.VECTOR),
  ROW(TypeName.INT, Names.VECTOR),
  VECTORS(ArrayTypeName.of(Names.VECTOR), Names.VECTOR);

  final TypeName type;
  final ClassName vector;

  Carrier(TypeName type, ClassName vector) {
    this.type = type;
    this.vector = vector;
  }

  static Carrier of(TypeMirror mirror) {
    TypeName name = TypeName.get(mirror).withoutAnnotations();
    for (Carrier carrier : values()) {
      if (carrier.type.equals(name)) {
        return carrier;
      }
    }
    throw new IllegalArgumentException("A function cannot take or return " + name);
  }

  /** Whether a parameter of this type receives one SQL argument. */
  boolean isValue() {
    return this != CALL && this != ROW && this != VECTORS;
  }

  /** Code that reads the current row of a vector, through {@code view} if it needs a slice. */
  CodeBlock read(CodeBlock vector, String view) {
    return switch (this) {
      case DECIMAL -> CodeBlock.of("$L.decimal(row)", vector);
      case SLICE -> CodeBlock.of("$L.get(row, $L)", vector, view);
      case STRING -> CodeBlock.of("$L.string(row)", vector);
      default -> CodeBlock.of("$L.get(row)", vector);
    };
  }
}
