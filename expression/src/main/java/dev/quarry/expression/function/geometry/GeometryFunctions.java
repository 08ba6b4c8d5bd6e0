package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.DOUBLE;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Shape;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/**
 * Builds geometries from their parts. As in MySQL, the result has SRID 0 whatever the parts have.
 */
public final class GeometryFunctions {
  private GeometryFunctions() {}

  @Scalar(
      name = "point",
      args = {DOUBLE, DOUBLE},
      returns = Returns.POINT)
  public static Slice point(double x, double y) {
    return Geometries.encode(Geometries.FACTORY.createPoint(new Coordinate(x, y)));
  }

  @Scalar(name = "linestring", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice lineString(Call call, Slice... points) {
    List<Geometry> parts = parts(call, points, Shape.POINT);
    return built(
        call,
        () ->
            Geometries.FACTORY.createLineString(
                parts.stream().map(Geometry::getCoordinate).toArray(Coordinate[]::new)));
  }

  @Scalar(name = "polygon", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice polygon(Call call, Slice... lines) {
    List<Geometry> parts = parts(call, lines, Shape.LINESTRING);
    return built(
        call,
        () -> {
          LinearRing[] rings =
              parts.stream()
                  .map(line -> Geometries.FACTORY.createLinearRing(line.getCoordinates()))
                  .toArray(LinearRing[]::new);
          return Geometries.FACTORY.createPolygon(
              rings[0], Arrays.copyOfRange(rings, 1, rings.length));
        });
  }

  private static List<Geometry> parts(Call call, Slice[] values, Shape wanted) {
    List<Geometry> parts =
        Stream.of(values).map(value -> Geometries.argument(call, value)).toList();
    if (!parts.stream().map(Geometries::shapeOf).allMatch(wanted::holds)) {
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, Geometries.nameOf(call));
    }
    return parts;
  }

  private static Slice built(Call call, Supplier<Geometry> builder) {
    Geometry geometry;
    try {
      geometry = builder.get();
    } catch (IllegalArgumentException tooFewPointsOrOpen) {
      geometry = null;
    }
    return Geometries.encode(
        Geometries.require(
            call, geometry != null && Geometries.isWellFormed(geometry) ? geometry : null));
  }

  @Scalar(name = "multipoint", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice multiPoint(Call call, Slice... members) {
    return Geometries.encode(
        Geometries.FACTORY.createMultiPoint(
            parts(call, members, Shape.POINT).toArray(Point[]::new)));
  }

  @Scalar(name = "multilinestring", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice multiLineString(Call call, Slice... members) {
    return Geometries.encode(
        Geometries.FACTORY.createMultiLineString(
            parts(call, members, Shape.LINESTRING).toArray(LineString[]::new)));
  }

  @Scalar(name = "multipolygon", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice multiPolygon(Call call, Slice... members) {
    return Geometries.encode(
        Geometries.FACTORY.createMultiPolygon(
            parts(call, members, Shape.POLYGON).toArray(Polygon[]::new)));
  }

  @Scalar(
      name = {"geometrycollection", "geomcollection"},
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice collection(Call call, Slice... members) {
    return Geometries.encode(
        Geometries.FACTORY.createGeometryCollection(
            parts(call, members, Shape.GEOMETRY).toArray(Geometry[]::new)));
  }

  @Scalar(
      name = {"geometrycollection", "geomcollection"},
      returns = Returns.GEOMETRY)
  public static Slice emptyCollection() {
    return Geometries.encode(Geometries.FACTORY.createGeometryCollection());
  }
}
