package dev.quarry.expression.function.geometry;

import dev.quarry.expression.Call;
import dev.quarry.types.Lists;
import dev.quarry.types.Shape;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKBWriter;

/** Values in MySQL's form: a little-endian SRID of four bytes, and then WKB. */
final class Geometries {
  static final GeometryFactory FACTORY = new GeometryFactory();

  private static final int SRID_BYTES = Integer.BYTES;

  private Geometries() {}

  /** Null if the bytes are no geometry. */
  static @Nullable Geometry decode(Slice value) {
    Geometry geometry =
        value.length() < SRID_BYTES
            ? null
            : fromWkb(Arrays.copyOfRange(value.data(), value.start() + SRID_BYTES, value.end()));
    if (geometry != null) {
      geometry.setSRID(
          ByteBuffer.wrap(value.data()).order(ByteOrder.LITTLE_ENDIAN).getInt(value.start()));
    }
    return geometry;
  }

  static @Nullable Geometry fromWkb(byte[] wkb) {
    try {
      Geometry geometry = new WKBReader(FACTORY).read(wkb);
      // JTS mends open rings, and takes more dimensions and trailing bytes. Each changes the
      // length.
      return isWellFormed(geometry) && toWkb(geometry).length == wkb.length ? geometry : null;
    } catch (ParseException | IllegalArgumentException malformed) {
      return null;
    }
  }

  static byte[] toWkb(Geometry geometry) {
    return new WKBWriter(2, ByteOrderValues.LITTLE_ENDIAN).write(geometry);
  }

  static Slice encode(Geometry geometry) {
    byte[] srid =
        ByteBuffer.allocate(SRID_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(geometry.getSRID())
            .array();
    return new ByteBuilder().append(srid).append(toWkb(geometry)).slice();
  }

  /** The argument of a function, which must lie on the plane. */
  static Geometry argument(Call call, Slice value) {
    Geometry geometry = require(call, decode(value));
    requirePlane(geometry.getSRID());
    return geometry;
  }

  static Geometry require(Call call, @Nullable Geometry geometry) {
    if (geometry == null) {
      throw new SqlException(ErrorCode.INVALID_GIS_DATA, call.expression().function().name());
    }
    return geometry;
  }

  static void requirePlane(long srid) {
    if (srid != 0) {
      throw SqlException.notSupported("a spatial reference system other than 0");
    }
  }

  static Shape shapeOf(Geometry geometry) {
    return Shape.named(geometry.getGeometryType().toUpperCase(Locale.ROOT));
  }

  /** The members of a collection, or the rings of a polygon. */
  static List<Geometry> parts(Geometry geometry) {
    if (geometry instanceof Polygon polygon) {
      return IntStream.rangeClosed(0, polygon.getNumInteriorRing())
          .<Geometry>mapToObj(
              i -> i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1))
          .toList();
    }
    return IntStream.range(0, geometry.getNumGeometries())
        .mapToObj(geometry::getGeometryN)
        .toList();
  }

  /** MySQL has only two dimensions, and nothing empty but the plain collection. */
  static boolean isWellFormed(Geometry geometry) {
    if (geometry instanceof Point || geometry instanceof LineString) {
      return !geometry.isEmpty()
          && Stream.of(geometry.getCoordinates()).allMatch(Geometries::isOnPlane);
    }
    List<Geometry> parts = parts(geometry);
    return (!parts.isEmpty() || geometry.getClass() == GeometryCollection.class)
        && Lists.allMatch(
            parts,
            part ->
                isWellFormed(part) && !(geometry instanceof Polygon && part.getNumPoints() < 4));
  }

  private static boolean isOnPlane(Coordinate point) {
    return point.isValid() && Double.isNaN(point.getZ()) && Double.isNaN(point.getM());
  }
}
