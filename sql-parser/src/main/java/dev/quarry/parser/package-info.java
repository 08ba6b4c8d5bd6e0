/**
 * Turns SQL text into an immutable syntax tree.
 *
 * <p>May use types. Knows nothing of schemas.
 */
package dev.quarry.parser;
