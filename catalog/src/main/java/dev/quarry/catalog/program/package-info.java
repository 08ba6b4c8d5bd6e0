/** The definitions of stored programs. Their code is kept as text, which the engine parses. */
@NullMarked
package dev.quarry.catalog.program;

import org.jspecify.annotations.NullMarked;
