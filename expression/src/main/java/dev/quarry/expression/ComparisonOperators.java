package dev.quarry.expression;

import org.jspecify.annotations.Nullable;

/** How {@code =}, {@code <>} and the four operators of order turn into each other. */
public final class ComparisonOperators {
  private ComparisonOperators() {}

  /** The operator that is true where this one is false, or null if the name is none of the six. */
  public static @Nullable String opposite(String operator) {
    return switch (operator) {
      case "=" -> "<>";
      case "<>" -> "=";
      case "<" -> ">=";
      case "<=" -> ">";
      case ">" -> "<=";
      case ">=" -> "<";
      default -> null;
    };
  }

  /** The operator that says the same with its operands swapped. */
  public static String mirror(String operator) {
    return switch (operator) {
      case "<" -> ">";
      case "<=" -> ">=";
      case ">" -> "<";
      case ">=" -> "<=";
      default -> operator;
    };
  }
}
