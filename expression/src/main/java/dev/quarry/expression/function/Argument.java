package dev.quarry.expression.function;

import dev.quarry.types.Representation;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.number.Integers;

/** What a function wants an argument converted to, from the narrowest kind to the widest. */
public enum Argument {
  /** A truth value: a long that is zero for false. */
  CONDITION,
  /** An integer or a packed temporal value, as it is. Fits if signed order is its order. */
  LONG,
  /** An integer that fits only if it is signed. */
  SIGNED,
  /** An integer, signed or not as its type says. */
  INTEGER,
  /** A position or an amount, as a signed long. A larger unsigned value becomes the largest. */
  COUNT,
  /** A count which, if it is a constant, decides the result's type. */
  DIGITS,
  /** A decimal of any scale. */
  DECIMAL,
  /** A decimal with the working scale of the function's other aligned arguments. */
  ALIGNED,
  DOUBLE,
  /** A string with the collation of the function's other string arguments. */
  STRING,
  /** A string that is converted to the collation of the function's STRING argument. */
  PART,
  /** A binary string: text as the bytes of its own character set. */
  BYTES,
  /** A string of any collation that only instructs the function, such as a format. */
  TEXT,
  /** An integer for a function that also takes strings. Any number fits, and is rounded. */
  ROUNDED,
  DATE,
  DATETIME,
  TIME;

  /** Whether MySQL would choose this kind of argument for a value of that type. */
  public boolean fits(SqlType type) {
    SqlType number = Types.asNumber(type);
    return switch (this) {
      case CONDITION, COUNT, DIGITS, ROUNDED -> true;
      case LONG ->
          type.representation() == Representation.LONG
              && !type.kind().isEnumeration()
              && !Integers.usesSignBit(type);
      case SIGNED -> number.kind().isInteger() && !number.unsigned();
      case INTEGER -> number.kind().isInteger();
      case DECIMAL, ALIGNED -> !number.kind().isFloatingPoint();
      case DOUBLE -> !type.kind().hasCollation();
      case STRING, PART, BYTES, TEXT -> !type.kind().isNumeric();
      case DATE, DATETIME -> type.kind().isTemporal();
      case TIME -> type.kind() == TypeKind.TIME;
    };
  }
}
