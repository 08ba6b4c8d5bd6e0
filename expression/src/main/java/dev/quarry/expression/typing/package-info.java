/**
 * MySQL's rules of typing: which overload a call means, which conversions its arguments need, and
 * what type results. {@link dev.quarry.expression.typing.Functions} is the way in.
 */
package dev.quarry.expression.typing;
