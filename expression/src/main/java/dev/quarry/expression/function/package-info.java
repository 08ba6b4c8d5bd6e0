/**
 * The scalar functions and operators. Each is one static method annotated with {@link
 * dev.quarry.expression.function.Scalar}, which says how to add one. The build generates their
 * vector loops (the classes {@code ...Loops}) and {@code FunctionRegistry}.
 */
package dev.quarry.expression.function;
