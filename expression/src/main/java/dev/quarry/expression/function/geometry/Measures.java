package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Shape;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.quadtree.Quadtree;

/** Sizes, distances and soundness, on the plane. */
public final class Measures {
  private Measures() {}

  @Scalar(name = "st_area", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double area(Call call, Slice value) {
    Geometry geometry = Geometries.argument(call, value);
    Geometries.requireShape(
        call, geometry, geometry instanceof Polygon ? Shape.POLYGON : Shape.MULTIPOLYGON);
    return finite(call, Geometries.requirePlane(call, geometry).getArea());
  }

  @Scalar(
      name = "st_length",
      args = BYTES,
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double length(Call call, Slice value) {
    Geometry geometry = Geometries.onPlane(call, value);
    return geometry instanceof Lineal ? finite(call, geometry.getLength()) : call.nullDouble();
  }

  @Scalar(
      name = "st_distance",
      args = {BYTES, BYTES},
      returns = Returns.DOUBLE,
      mayFail = true,
      mayBeNull = true)
  public static double distance(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    return pair.hasEmpty() ? call.nullDouble() : finite(call, pair.left().distance(pair.right()));
  }

  static double finite(Call call, double measure) {
    if (!Double.isFinite(measure) || measure == Double.MAX_VALUE) {
      throw new SqlException(ErrorCode.INVALID_GIS_DATA, Geometries.nameOf(call));
    }
    return measure;
  }

  @Scalar(name = "st_issimple", args = BYTES, returns = Returns.BOOLEAN, mayFail = true)
  public static boolean isSimple(Call call, Slice value) {
    return isSimpleShape(Geometries.onPlane(call, value));
  }

  /** JTS asks only that a collection's members be simple. Their interiors must also stay apart. */
  private static boolean isSimpleShape(Geometry geometry) {
    if (!geometry.getGeometryType().equals(Geometry.TYPENAME_GEOMETRYCOLLECTION)) {
      return geometry.isSimple();
    }
    Quadtree earlier = new Quadtree();
    for (int i = 0; i < geometry.getNumGeometries(); i++) {
      Geometry member = geometry.getGeometryN(i);
      if (member.isEmpty()) {
        continue;
      }
      List<?> near = earlier.query(member.getEnvelopeInternal());
      if (!isSimpleShape(member)
          || near.stream()
              .anyMatch(other -> MixedCollections.interiorsMeet(member, (Geometry) other))) {
        return false;
      }
      earlier.insert(member.getEnvelopeInternal(), member);
    }
    return true;
  }

  @Scalar(name = "st_isvalid", args = BYTES, returns = Returns.BOOLEAN, mayFail = true)
  public static boolean isValid(Call call, Slice value) {
    return Geometries.onPlane(call, value).isValid();
  }

  @Scalar(
      name = "st_validate",
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice ifValid(Call call, Slice value) {
    return isValid(call, value) ? value : null;
  }
}
