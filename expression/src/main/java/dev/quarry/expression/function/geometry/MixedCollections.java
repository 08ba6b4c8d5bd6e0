package dev.quarry.expression.function.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.locationtech.jts.geom.Dimension;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFilter;
import org.locationtech.jts.operation.relateng.IntersectionMatrixPattern;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

/**
 * Relations with a collection whose members differ in dimension. JTS takes a collection's lone
 * point or line as proof that the other side's area sticks out, even where the collection's own
 * polygons cover that area. So these are worked out one dimension at a time.
 */
final class MixedCollections {
  private MixedCollections() {}

  static boolean areIn(GeometryPair pair) {
    return !pair.hasEmpty() && (isMixed(pair.left()) || isMixed(pair.right()));
  }

  static boolean contains(Geometry outer, Geometry inner) {
    return covers(outer, inner) && interiorsMeet(outer, inner);
  }

  static boolean equal(Geometry left, Geometry right) {
    return covers(left, right) && covers(right, left);
  }

  /** For two geometries of the same dimension. As in MySQL, their lesser members do not count. */
  static boolean overlap(Geometry left, Geometry right) {
    IntPredicate highest = dimension -> dimension == left.getDimension();
    return RelateNG.relate(
        members(left, highest), members(right, highest), RelatePredicate.overlaps());
  }

  /** Whether it has a point that lies on none of its lines and polygons. */
  static boolean hasLonePoint(Geometry geometry) {
    Geometry points = members(geometry, dimension -> dimension == Dimension.P);
    Geometry others = members(geometry, dimension -> dimension > Dimension.P);
    return !points.isEmpty() && !RelateNG.relate(others, points, RelatePredicate.covers());
  }

  private static boolean isMixed(Geometry geometry) {
    return geometry.getGeometryType().equals(Geometry.TYPENAME_GEOMETRYCOLLECTION)
        && !members(geometry, dimension -> dimension < geometry.getDimension()).isEmpty();
  }

  private static boolean covers(Geometry outer, Geometry inner) {
    for (int each : new int[] {Dimension.P, Dimension.L, Dimension.A}) {
      Geometry part = members(inner, dimension -> dimension == each);
      Geometry cover = members(outer, dimension -> dimension >= each);
      if (!part.isEmpty() && !RelateNG.relate(cover, part, RelatePredicate.covers())) {
        return false;
      }
    }
    return true;
  }

  static boolean interiorsMeet(Geometry left, Geometry right) {
    return RelateNG.relate(left, right, IntersectionMatrixPattern.INTERIOR_INTERSECTS);
  }

  private static Geometry members(Geometry geometry, IntPredicate ofDimension) {
    List<Geometry> found = new ArrayList<>();
    geometry.apply(
        (GeometryFilter)
            member -> {
              if (!(member instanceof GeometryCollection)
                  && ofDimension.test(member.getDimension())) {
                found.add(member);
              }
            });
    return geometry.getFactory().createGeometryCollection(found.toArray(Geometry[]::new));
  }
}
