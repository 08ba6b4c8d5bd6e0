package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.TopologyException;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Geometries that are computed from others, on the plane. */
public final class Constructions {
  private Constructions() {}

  @Scalar(name = "st_envelope", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice envelope(Call call, Slice value) {
    Geometry geometry = Geometries.onPlane(call, value);
    return result(call, Geometries.box(geometry.getEnvelopeInternal()), geometry);
  }

  @Scalar(
      name = "st_makeenvelope",
      args = {BYTES, BYTES},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice envelopeOfCorners(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    if (!(pair.left() instanceof Point && pair.right() instanceof Point)) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, Geometries.nameOf(call));
    }
    return result(
        call,
        Geometries.box(new Envelope(pair.left().getCoordinate(), pair.right().getCoordinate())),
        pair.left());
  }

  @Scalar(
      name = "st_centroid",
      args = BYTES,
      returns = Returns.POINT,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice centroid(Call call, Slice value) {
    Geometry geometry = Geometries.onPlane(call, value);
    return geometry.isEmpty() ? null : result(call, geometry.getCentroid(), geometry);
  }

  /** As in MySQL, it starts at its least point. */
  @Scalar(
      name = "st_convexhull",
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice convexHull(Call call, Slice value) {
    Geometry geometry = Geometries.onPlane(call, value);

    return geometry.isEmpty()
        ? null
        : result(call, anticlockwise(geometry.convexHull().norm()), geometry);
  }

  @Scalar(
      name = "st_buffer",
      args = {BYTES, DOUBLE},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice buffer(Call call, Slice value, double distance) {
    Geometry geometry = Geometries.onPlane(call, value);
    if (distance == 0 || geometry.isEmpty()) {
      return value;
    }
    if (distance < 0 && geometry.getDimension() < 2) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, Geometries.nameOf(call));
    }
    return robustly(call, () -> geometry.buffer(distance), geometry);
  }

  @Scalar(
      name = "st_intersection",
      args = {BYTES, BYTES},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice intersection(Call call, Slice left, Slice right) {
    return overlay(call, left, right, OverlayNG.INTERSECTION);
  }

  @Scalar(
      name = "st_union",
      args = {BYTES, BYTES},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice union(Call call, Slice left, Slice right) {
    return overlay(call, left, right, OverlayNG.UNION);
  }

  @Scalar(
      name = "st_difference",
      args = {BYTES, BYTES},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice difference(Call call, Slice left, Slice right) {
    return overlay(call, left, right, OverlayNG.DIFFERENCE);
  }

  @Scalar(
      name = "st_symdifference",
      args = {BYTES, BYTES},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice symmetricDifference(Call call, Slice left, Slice right) {
    return overlay(call, left, right, OverlayNG.SYMDIFFERENCE);
  }

  private static Slice overlay(Call call, Slice left, Slice right, int operation) {
    GeometryPair pair = GeometryPair.onPlane(call, left, right);
    if (pair.hasEmpty()) {
      boolean keepsRight = pair.left().isEmpty() && operation != OverlayNG.DIFFERENCE;
      return operation == OverlayNG.INTERSECTION
          ? result(call, Geometries.FACTORY.createPoint(), pair.left())
          : keepsRight ? right : left;
    }
    if (pair.left().getClass() == GeometryCollection.class
        || pair.right().getClass() == GeometryCollection.class) {
      throw SqlException.notSupported(Geometries.nameOf(call) + " of a GEOMETRYCOLLECTION");
    }
    return robustly(
        call, () -> OverlayNGRobust.overlay(pair.left(), pair.right(), operation), pair.left());
  }

  private static Slice robustly(Call call, Supplier<Geometry> construction, Geometry source) {
    try {
      return result(call, anticlockwise(construction.get()), source);
    } catch (TopologyException | IllegalArgumentException invalid) {
      throw new SqlException(ErrorCode.INVALID_GIS_DATA, Geometries.nameOf(call));
    }
  }

  /** JTS's polygons run clockwise, and MySQL's the other way. */
  private static Geometry anticlockwise(Geometry geometry) {
    return geometry instanceof Polygonal ? geometry.reverse() : geometry;
  }

  /** Its coordinates may have overflowed. */
  private static Slice result(Call call, Geometry result, Geometry source) {
    return Geometries.encode(
        Geometries.require(
            call, result.isEmpty() || Geometries.isWellFormed(result) ? result : null),
        source.getSRID());
  }
}
