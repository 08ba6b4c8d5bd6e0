package dev.quarry.expression.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method, whose name is unique in its class, a SQL function.
 *
 * <p>The method takes each argument as a {@code long}, {@code double}, {@code BigDecimal}, {@code
 * Slice} or, where speed does not matter, {@code String}; the last may be varargs. It returns one
 * of those or a {@code boolean}, and may narrow a slice that it was given and return it. It may
 * also take the {@code Call}, and an {@code int} for the row's position in its chunk.
 *
 * <p>It is not called for a row in which an argument is NULL, unless it takes {@code Vector[]} in
 * place of the values. Its last argument may then be repeated.
 *
 * <p>Overloads are tried in the order of their first argument's {@link Argument}. The first whose
 * arguments all {@linkplain Argument#fits fit} is chosen, or else the last.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.METHOD)
public @interface Scalar {
  /** The lower-case name, then any synonyms. */
  String[] name();

  /** What the arguments are converted to. */
  Argument[] args() default {};

  Returns returns();

  /**
   * A method of the same class that does the same on unscaled longs in place of {@code BigDecimal}.
   * It raises no warning or error: for anything unusual it throws {@link ArithmeticException}, and
   * the annotated method then takes the whole chunk.
   */
  String narrow() default "";

  /** Whether it can raise an error or a warning. */
  boolean mayFail() default false;

  /** Whether it can return null, or {@code Call.nullLong()} or {@code Call.nullDouble()}. */
  boolean mayBeNull() default false;

  boolean readsContext() default false;

  boolean setsCollation() default false;

  boolean isVolatile() default false;

  /** Whether it must see the rows one at a time and in order. */
  boolean rowByRow() default false;
}
