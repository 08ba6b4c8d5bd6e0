/**
 * Cuts SQL text into tokens, and does what needs no grammar: the shape by which a statement finds
 * its cached plan, and the digest under which it is counted.
 */
package dev.quarry.parser.token;
