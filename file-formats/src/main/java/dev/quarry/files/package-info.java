/**
 * Files as tables, and results as files. May use the types alone: it knows no SQL text, no session
 * and no privilege.
 */
@NullMarked
package dev.quarry.files;

import org.jspecify.annotations.NullMarked;
