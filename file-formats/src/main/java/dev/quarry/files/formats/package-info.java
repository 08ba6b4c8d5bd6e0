/** The way in to the readers and writers of all formats. */
@NullMarked
package dev.quarry.files.formats;

import org.jspecify.annotations.NullMarked;
