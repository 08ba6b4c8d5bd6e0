/**
 * The syntax tree: immutable records, grouped in one sealed interface per topic.
 *
 * <p>Names are kept as written. Nothing here has been checked against a schema.
 */
package dev.quarry.parser.ast;
