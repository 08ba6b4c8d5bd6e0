/** The JSON functions. {@code JsonCalls} converts their arguments and gives their types. */
package dev.quarry.expression.function.json;
