/** Files as tables and results as files, through a server. */
@NullMarked
package dev.quarry.tests.files;

import org.jspecify.annotations.NullMarked;
