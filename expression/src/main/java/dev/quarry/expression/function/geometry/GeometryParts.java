package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Lists;
import dev.quarry.types.text.Slice;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Lineal;
import org.locationtech.jts.geom.Polygon;

/** Takes geometries apart. Asking for a part that a shape does not have gives NULL. */
public final class GeometryParts {
  private GeometryParts() {}

  @Scalar(name = "st_geometrytype", args = BYTES, returns = Returns.WORD, mayFail = true)
  public static Slice shape(Call call, Slice value) {
    return Slice.of(Geometries.shapeOf(Geometries.require(call, Geometries.decode(value))).name());
  }

  @Scalar(
      name = "st_dimension",
      args = BYTES,
      returns = Returns.INT,
      mayFail = true,
      mayBeNull = true)
  public static long dimension(Call call, Slice value) {
    Geometry geometry = Geometries.argument(call, value);
    return geometry.isEmpty() ? call.nullLong() : geometry.getDimension();
  }

  @Scalar(name = "st_isempty", args = BYTES, returns = Returns.BOOLEAN, mayFail = true)
  public static boolean isEmpty(Call call, Slice value) {
    return Geometries.argument(call, value).isEmpty();
  }

  @Scalar(
      name = "st_isclosed",
      args = BYTES,
      returns = Returns.BOOLEAN,
      mayFail = true,
      mayBeNull = true)
  public static long isClosed(Call call, Slice value) {
    Geometry geometry = Geometries.onPlane(call, value);
    return !(geometry instanceof Lineal)
        ? call.nullLong()
        : Lists.allMatch(Geometries.parts(geometry), line -> ((LineString) line).isClosed())
            ? 1
            : 0;
  }

  @Scalar(
      name = "st_numpoints",
      args = BYTES,
      returns = Returns.INT,
      mayFail = true,
      mayBeNull = true)
  public static long pointCount(Call call, Slice value) {
    return Geometries.argument(call, value) instanceof LineString line
        ? line.getNumPoints()
        : call.nullLong();
  }

  @Scalar(
      name = "st_pointn",
      args = {BYTES, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice pointAt(Call call, Slice value, long number) {
    return Geometries.argument(call, value) instanceof LineString line
        ? part(line, line::getPointN, line.getNumPoints(), number)
        : null;
  }

  @Scalar(
      name = "st_startpoint",
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice startPoint(Call call, Slice value) {
    return pointAt(call, value, 1);
  }

  @Scalar(
      name = "st_endpoint",
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice endPoint(Call call, Slice value) {
    return Geometries.argument(call, value) instanceof LineString line
        ? Geometries.encode(line.getEndPoint(), line.getSRID())
        : null;
  }

  @Scalar(
      name = "st_exteriorring",
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice exteriorRing(Call call, Slice value) {
    return Geometries.argument(call, value) instanceof Polygon polygon
        ? Geometries.encode(polygon.getExteriorRing(), polygon.getSRID())
        : null;
  }

  @Scalar(
      name = {"st_numinteriorrings", "st_numinteriorring"},
      args = BYTES,
      returns = Returns.INT,
      mayFail = true,
      mayBeNull = true)
  public static long holeCount(Call call, Slice value) {
    return Geometries.argument(call, value) instanceof Polygon polygon
        ? polygon.getNumInteriorRing()
        : call.nullLong();
  }

  @Scalar(
      name = "st_interiorringn",
      args = {BYTES, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice holeAt(Call call, Slice value, long number) {
    return Geometries.argument(call, value) instanceof Polygon polygon
        ? part(polygon, polygon::getInteriorRingN, polygon.getNumInteriorRing(), number)
        : null;
  }

  @Scalar(
      name = "st_numgeometries",
      args = BYTES,
      returns = Returns.INT,
      mayFail = true,
      mayBeNull = true)
  public static long memberCount(Call call, Slice value) {
    return Geometries.argument(call, value) instanceof GeometryCollection all
        ? all.getNumGeometries()
        : call.nullLong();
  }

  @Scalar(
      name = "st_geometryn",
      args = {BYTES, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice memberAt(Call call, Slice value, long number) {
    return Geometries.argument(call, value) instanceof GeometryCollection all
        ? part(all, all::getGeometryN, all.getNumGeometries(), number)
        : null;
  }

  private static @Nullable Slice part(
      Geometry whole, IntFunction<Geometry> parts, int count, long number) {
    return number < 1 || number > count
        ? null
        : Geometries.encode(parts.apply((int) number - 1), whole.getSRID());
  }
}
