/**
 * Functions that encode, digest, encrypt or compress bytes, and those of UUIDs and network
 * addresses.
 */
package dev.quarry.expression.function.encoding;
