/**
 * The REGEXP functions: MySQL's dialect, which is ICU's, run by {@code java.util.regex} under a
 * budget of steps.
 */
package dev.quarry.expression.function.regexp;
