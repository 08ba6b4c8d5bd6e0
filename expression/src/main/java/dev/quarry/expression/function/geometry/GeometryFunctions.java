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
import org.locationtech.jts.geom.LinearRing;

/** Builds geometries from their parts, and takes them apart. */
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
      throw new SqlException(ErrorCode.WRONG_ARGUMENTS, call.expression().function().name());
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

  @Scalar(name = "st_x", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double abscissa(Call call, Slice point) {
    return coordinate(call, point).getX();
  }

  @Scalar(name = "st_y", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double ordinate(Call call, Slice point) {
    return coordinate(call, point).getY();
  }

  private static Coordinate coordinate(Call call, Slice value) {
    Geometry geometry = Geometries.argument(call, value);
    if (Geometries.shapeOf(geometry) != Shape.POINT) {
      throw new SqlException(
          ErrorCode.UNEXPECTED_GEOMETRY,
          Shape.POINT,
          Geometries.shapeOf(geometry),
          call.expression().function().name());
    }
    return geometry.getCoordinate();
  }

  @Scalar(name = "st_srid", args = BYTES, returns = Returns.BIGINT, mayFail = true)
  public static long srid(Call call, Slice value) {
    return Integer.toUnsignedLong(Geometries.require(call, Geometries.decode(value)).getSRID());
  }

  @Scalar(name = "st_geometrytype", args = BYTES, returns = Returns.WORD, mayFail = true)
  public static Slice shape(Call call, Slice value) {
    return Slice.of(Geometries.shapeOf(Geometries.require(call, Geometries.decode(value))).name());
  }
}
