/** What a statement can say about a file that holds a table. */
@NullMarked
package dev.quarry.types.file;

import org.jspecify.annotations.NullMarked;
