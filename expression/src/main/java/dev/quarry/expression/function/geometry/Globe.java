package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.DOUBLE;

import com.google.common.base.Splitter;
import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.List;
import java.util.Locale;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Puntal;

/**
 * Geometries in latitude and longitude. As in MySQL, the longitude is stored as X, though text has
 * the latitude first.
 */
public final class Globe {
  /** The system of GPS, and the only geographic one whose axes and size Quarry knows. */
  static final int WGS_84 = 4326;

  /**
   * In metres: MySQL's default without a reference system, and the mean of the ellipsoid's three
   * axes.
   */
  private static final double DEFAULT_RADIUS = 6_370_986;

  private static final double WGS_84_RADIUS = 6_378_137 * (1 - 1 / 298.257223563 / 3);

  private Globe() {}

  static boolean isGeographic(Call call, long srid) {
    if (srid == 0 || srid == WGS_84) {
      return srid == WGS_84;
    }
    if (ReferenceSystem.of(srid, Geometries.nameOf(call)) == ReferenceSystem.GEOGRAPHIC) {
      throw SqlException.notSupported("a geographic reference system other than " + WGS_84);
    }
    return false;
  }

  /** Gives a geometry that has just been read its reference system. */
  static Slice placed(Call call, Geometry geometry, long srid) {
    return Geometries.encode(
        isGeographic(call, srid) ? checkGiven(call, geometry) : geometry, (int) srid);
  }

  static Geometry checkStored(Call call, Geometry geometry) {
    return check(
        call,
        geometry,
        ErrorCode.STORED_LONGITUDE_OUT_OF_RANGE,
        ErrorCode.STORED_LATITUDE_OUT_OF_RANGE);
  }

  private static Geometry checkGiven(Call call, Geometry geometry) {
    return check(call, geometry, ErrorCode.LONGITUDE_OUT_OF_RANGE, ErrorCode.LATITUDE_OUT_OF_RANGE);
  }

  private static Geometry check(
      Call call, Geometry geometry, ErrorCode forLongitude, ErrorCode forLatitude) {
    for (Coordinate point : geometry.getCoordinates()) {
      if (point.x <= -180 || point.x > 180) {
        throw new SqlException(forLongitude, point.x, Geometries.nameOf(call));
      } else if (Math.abs(point.y) > 90) {
        throw new SqlException(forLatitude, point.y, Geometries.nameOf(call));
      }
    }
    return geometry;
  }

  /** Turns the stored order of the axes into that of WKT and WKB, or back. */
  static Geometry inWrittenOrder(Call call, Geometry geometry, long srid, String options) {
    boolean latitudeFirst = true;
    if (!options.isBlank()) {
      List<String> option =
          Splitter.on('=').limit(2).trimResults().splitToList(options.toLowerCase(Locale.ROOT));
      String value = option.get(option.size() - 1);
      if (!option.get(0).equals("axis-order")) {
        throw new SqlException(
            ErrorCode.INVALID_OPTION_KEY, option.get(0), Geometries.nameOf(call));
      } else if (!List.of("lat-long", "long-lat", "srid-defined").contains(value)) {
        throw new SqlException(
            ErrorCode.INVALID_OPTION_VALUE, value, option.get(0), Geometries.nameOf(call));
      }
      latitudeFirst = !value.equals("long-lat");
    }
    return srid == WGS_84 && latitudeFirst ? Geometries.swapped(geometry) : geometry;
  }

  @Scalar(name = "st_srid", args = BYTES, returns = Returns.BIGINT, mayFail = true)
  public static long srid(Call call, Slice value) {
    return Integer.toUnsignedLong(Geometries.require(call, Geometries.decode(value)).getSRID());
  }

  @Scalar(
      name = "st_srid",
      args = {BYTES, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice withSrid(Call call, Slice value, long srid) {
    Geometry geometry = Geometries.require(call, Geometries.decode(value));
    return Geometries.encode(
        isGeographic(call, srid) ? checkStored(call, geometry) : geometry, (int) srid);
  }

  @Scalar(
      name = "st_distance_sphere",
      args = {BYTES, BYTES},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double distance(Call call, Slice left, Slice right) {
    GeometryPair pair = GeometryPair.of(call, left, right);
    return angle(call, pair) * (pair.left().getSRID() == WGS_84 ? WGS_84_RADIUS : DEFAULT_RADIUS);
  }

  @Scalar(
      name = "st_distance_sphere",
      args = {BYTES, BYTES, DOUBLE},
      returns = Returns.DOUBLE,
      mayFail = true)
  public static double distanceWithRadius(Call call, Slice left, Slice right, double radius) {
    GeometryPair pair = GeometryPair.of(call, left, right);
    if (radius <= 0) {
      throw new SqlException(ErrorCode.RADIUS_NOT_POSITIVE, Geometries.nameOf(call));
    }
    return Measures.finite(call, angle(call, pair) * radius);
  }

  /** Between the nearest two points, by the haversine formula. */
  private static double angle(Call call, GeometryPair pair) {
    int srid = pair.left().getSRID();
    boolean projected = srid != 0 && srid != WGS_84;
    if (projected || !(pair.left() instanceof Puntal && pair.right() instanceof Puntal)) {
      throw new SqlException(
          projected
              ? ErrorCode.NOT_FOR_PROJECTED_SYSTEMS
              : srid == 0
                  ? ErrorCode.NOT_FOR_CARTESIAN_SYSTEMS
                  : ErrorCode.NOT_FOR_GEOGRAPHIC_SYSTEMS,
          Geometries.nameOf(call),
          Geometries.shapeOf(pair.left()),
          Geometries.shapeOf(pair.right()));
    }
    Coordinate[] starts = checkGiven(call, pair.left()).getCoordinates();
    Coordinate[] ends = checkGiven(call, pair.right()).getCoordinates();
    double least = 1;
    for (Coordinate start : starts) {
      call.context().checkCancelled();
      for (Coordinate end : ends) {
        least =
            Math.min(
                least,
                haversine(start.y, end.y)
                    + Math.cos(radians(start.y))
                        * Math.cos(radians(end.y))
                        * haversine(start.x, end.x));
      }
    }
    return 2 * Math.asin(Math.sqrt(least));
  }

  /** Rounds as MySQL does, and {@link Math#toRadians} does not. */
  private static double radians(double degrees) {
    return degrees * Math.PI / 180;
  }

  private static double haversine(double fromDegrees, double toDegrees) {
    double sine = Math.sin((radians(toDegrees) - radians(fromDegrees)) / 2);
    return sine * sine;
  }
}
