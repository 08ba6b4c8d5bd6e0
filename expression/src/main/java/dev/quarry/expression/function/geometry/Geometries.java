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
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;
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
    return encode(geometry, geometry.getSRID());
  }

  /** JTS's empty results, such as POLYGON EMPTY, become the only one that MySQL has. */
  static Slice encode(Geometry result, int system) {
    Geometry geometry =
        result.isEmpty() && result.getClass() != GeometryCollection.class
            ? FACTORY.createGeometryCollection()
            : result;
    byte[] srid =
        ByteBuffer.allocate(SRID_BYTES).order(ByteOrder.LITTLE_ENDIAN).putInt(system).array();
    return new ByteBuilder().append(srid).append(toWkb(geometry)).slice();
  }

  /** The argument of a function that works in any reference system. */
  static Geometry argument(Call call, Slice value) {
    Geometry geometry = require(call, decode(value));
    return Globe.isGeographic(call, Integer.toUnsignedLong(geometry.getSRID()))
        ? Globe.checkStored(call, geometry)
        : geometry;
  }

  /** The argument of a function whose answer would be another on an ellipsoid. */
  static Geometry onPlane(Call call, Slice value) {
    return requirePlane(call, argument(call, value));
  }

  static Geometry requirePlane(Call call, Geometry geometry) {
    if (geometry.getSRID() == Globe.WGS_84) {
      throw SqlException.notSupported(nameOf(call) + " in a geographic reference system");
    }
    return geometry;
  }

  static Geometry requireShape(Call call, Geometry geometry, Shape wanted) {
    if (!wanted.holds(shapeOf(geometry))) {
      throw new SqlException(
          ErrorCode.UNEXPECTED_GEOMETRY, wanted, shapeOf(geometry), nameOf(call));
    }
    return geometry;
  }

  static String nameOf(Call call) {
    return call.expression().function().name();
  }

  static Geometry require(Call call, @Nullable Geometry geometry) {
    if (geometry == null) {
      throw new SqlException(ErrorCode.INVALID_GIS_DATA, nameOf(call));
    }
    return geometry;
  }

  static Shape shapeOf(Geometry geometry) {
    return Shape.named(geometry.getGeometryType().toUpperCase(Locale.ROOT));
  }

  /** A copy with each position changed. */
  static Geometry moved(Geometry geometry, CoordinateFilter change) {
    Geometry copy = geometry.copy();
    copy.apply(change);
    copy.geometryChanged();
    return copy;
  }

  static Geometry swapped(Geometry geometry) {
    return moved(geometry, point -> point.setCoordinate(new Coordinate(point.y, point.x)));
  }

  /**
   * A rectangle that runs anticlockwise from its lowest corner, or a line or a point if it is that
   * thin.
   */
  static Geometry box(Envelope bounds) {
    Geometry box = FACTORY.toGeometry(bounds);
    return box instanceof Polygon ? box.reverse() : box;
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
