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
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/**
 * Reads and replaces the coordinates of points. X and Y are the axes in the order of the reference
 * system.
 */
public final class Ordinates {
  private Ordinates() {}

  @Scalar(name = "st_x", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double first(Call call, Slice value) {
    Geometry point = point(call, value);
    return point.getCoordinate().getOrdinate(firstAxis(point));
  }

  @Scalar(
      name = "st_x",
      args = {BYTES, DOUBLE},
      returns = Returns.POINT,
      mayFail = true)
  public static Slice withFirst(Call call, Slice value, double ordinate) {
    Geometry point = point(call, value);
    return with(call, point, firstAxis(point), ordinate);
  }

  @Scalar(name = "st_y", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double second(Call call, Slice value) {
    Geometry point = point(call, value);
    return point.getCoordinate().getOrdinate(1 - firstAxis(point));
  }

  @Scalar(
      name = "st_y",
      args = {BYTES, DOUBLE},
      returns = Returns.POINT,
      mayFail = true)
  public static Slice withSecond(Call call, Slice value, double ordinate) {
    Geometry point = point(call, value);
    return with(call, point, 1 - firstAxis(point), ordinate);
  }

  @Scalar(name = "st_longitude", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double longitude(Call call, Slice value) {
    Geometry point = point(call, value);
    return point.getCoordinate().getOrdinate(geographic(call, point, Coordinate.X));
  }

  @Scalar(
      name = "st_longitude",
      args = {BYTES, DOUBLE},
      returns = Returns.POINT,
      mayFail = true)
  public static Slice withLongitude(Call call, Slice value, double ordinate) {
    Geometry point = point(call, value);
    return with(call, point, geographic(call, point, Coordinate.X), ordinate);
  }

  @Scalar(name = "st_latitude", args = BYTES, returns = Returns.DOUBLE, mayFail = true)
  public static double latitude(Call call, Slice value) {
    Geometry point = point(call, value);
    return point.getCoordinate().getOrdinate(geographic(call, point, Coordinate.Y));
  }

  @Scalar(
      name = "st_latitude",
      args = {BYTES, DOUBLE},
      returns = Returns.POINT,
      mayFail = true)
  public static Slice withLatitude(Call call, Slice value, double ordinate) {
    Geometry point = point(call, value);
    return with(call, point, geographic(call, point, Coordinate.Y), ordinate);
  }

  @Scalar(name = "st_swapxy", args = BYTES, returns = Returns.GEOMETRY, mayFail = true)
  public static Slice swapped(Call call, Slice value) {
    return Geometries.encode(
        Geometries.swapped(Geometries.require(call, Geometries.decode(value))));
  }

  private static Geometry point(Call call, Slice value) {
    return Geometries.requireShape(call, Geometries.argument(call, value), Shape.POINT);
  }

  private static int firstAxis(Geometry point) {
    return point.getSRID() == Globe.WGS_84 ? Coordinate.Y : Coordinate.X;
  }

  private static int geographic(Call call, Geometry point, int axis) {
    if (point.getSRID() != Globe.WGS_84) {
      throw new SqlException(
          ErrorCode.SYSTEM_NOT_GEOGRAPHIC, Geometries.nameOf(call), point.getSRID());
    }
    return axis;
  }

  private static Slice with(Call call, Geometry point, int axis, double ordinate) {
    return Globe.placed(
        call,
        Geometries.moved(point, position -> position.setOrdinate(axis, ordinate)),
        point.getSRID());
  }
}
