/** Geometries on the plane, on JTS. */
@NullMarked
package dev.quarry.expression.function.geometry;

import org.jspecify.annotations.NullMarked;
