/** Builds indexes and rewrites tables while other connections go on using them. */
@NullMarked
package dev.quarry.executor.build;

import org.jspecify.annotations.NullMarked;
