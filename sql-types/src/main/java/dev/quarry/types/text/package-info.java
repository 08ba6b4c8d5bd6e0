/** Byte strings and the collations that compare them. */
package dev.quarry.types.text;
