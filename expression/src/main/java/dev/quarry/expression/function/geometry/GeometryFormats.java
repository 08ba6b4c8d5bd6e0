package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.TEXT;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.Constant;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Geometries to and from WKT and WKB, and into columns. */
public final class GeometryFormats {
  private GeometryFormats() {}

  @Scalar(
      name = {"st_geomfromtext", "st_geometryfromtext"},
      args = TEXT,
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromText(Call call, String text) {
    return fromTextIn(call, text, 0);
  }

  @Scalar(
      name = {"st_geomfromtext", "st_geometryfromtext"},
      args = {TEXT, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromTextIn(Call call, String text, long srid) {
    return fromTextWith(call, text, srid, "");
  }

  @Scalar(
      name = {"st_geomfromtext", "st_geometryfromtext"},
      args = {TEXT, COUNT, TEXT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromTextWith(Call call, String text, long srid, String options) {
    Geometry geometry;
    try (StringReader rest =
        new StringReader(
            text.strip().replaceAll("(?i)(?<=GEOMETRYCOLLECTION)\\s*\\(\\s*\\)", " EMPTY"))) {
      geometry = new WKTReader(Geometries.FACTORY).read(rest);
      geometry =
          rest.read() < 0
                  && !text.toUpperCase(Locale.ROOT).contains("LINEARRING")
                  && Geometries.isWellFormed(geometry)
              ? geometry
              : null;
    } catch (ParseException | IllegalArgumentException | IOException malformed) {
      geometry = null;
    }
    return read(call, geometry, srid, options);
  }

  @Scalar(
      name = {"st_geomfromwkb", "st_geometryfromwkb"},
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromWkb(Call call, Slice wkb) {
    return fromWkbIn(call, wkb, 0);
  }

  @Scalar(
      name = {"st_geomfromwkb", "st_geometryfromwkb"},
      args = {BYTES, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromWkbIn(Call call, Slice wkb, long srid) {
    return fromWkbWith(call, wkb, srid, "");
  }

  @Scalar(
      name = {"st_geomfromwkb", "st_geometryfromwkb"},
      args = {BYTES, COUNT, TEXT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromWkbWith(Call call, Slice wkb, long srid, String options) {
    return read(call, Geometries.fromWkb(wkb.toBytes()), srid, options);
  }

  private static Slice read(Call call, @Nullable Geometry written, long srid, String options) {
    return Globe.placed(
        call, Globe.inWrittenOrder(call, Geometries.require(call, written), srid, options), srid);
  }

  /** For ST_PointFromText and its like. */
  @Scalar(name = "reading a geometry", returns = Returns.GIVEN, mayFail = true)
  public static Slice ofShape(Call call, Slice value, String shape) {
    Geometries.requireShape(call, Geometries.argument(call, value), Shape.valueOf(shape));
    return value;
  }

  @Scalar(
      name = {"st_asbinary", "st_aswkb"},
      args = BYTES,
      returns = Returns.MANY_BYTES,
      mayFail = true)
  public static Slice toWkb(Call call, Slice value) {
    return toWkbWith(call, value, "");
  }

  @Scalar(
      name = {"st_asbinary", "st_aswkb"},
      args = {BYTES, TEXT},
      returns = Returns.MANY_BYTES,
      mayFail = true)
  public static Slice toWkbWith(Call call, Slice value, String options) {
    return Slice.of(Geometries.toWkb(toWrite(call, value, options)));
  }

  @Scalar(
      name = {"st_astext", "st_aswkt"},
      args = BYTES,
      returns = Returns.DESCRIPTION,
      mayFail = true)
  public static Slice toText(Call call, Slice value) {
    return toTextWith(call, value, "");
  }

  @Scalar(
      name = {"st_astext", "st_aswkt"},
      args = {BYTES, TEXT},
      returns = Returns.DESCRIPTION,
      mayFail = true)
  public static Slice toTextWith(Call call, Slice value, String options) {
    return Slice.of(named(toWrite(call, value, options)));
  }

  private static Geometry toWrite(Call call, Slice value, String options) {
    Geometry geometry = Geometries.argument(call, value);
    return Globe.inWrittenOrder(call, geometry, geometry.getSRID(), options);
  }

  /** JTS spaces its text, and spells its numbers, otherwise than MySQL. */
  private static String named(Geometry geometry) {
    return geometry.getGeometryType().toUpperCase(Locale.ROOT)
        + (geometry.getNumGeometries() == 0 ? " EMPTY" : body(geometry));
  }

  private static String body(Geometry geometry) {
    boolean hasNames = geometry.getClass() == GeometryCollection.class;
    Stream<String> items =
        geometry instanceof Point || geometry instanceof LineString
            ? Stream.of(geometry.getCoordinates())
                .map(point -> number(point.getX()) + " " + number(point.getY()))
            : Geometries.parts(geometry).stream()
                .map(hasNames ? GeometryFormats::named : GeometryFormats::body);
    return items.collect(Collectors.joining(",", "(", ")"));
  }

  private static String number(double value) {
    return ValueText.toString(new Constant(value, SqlType.DOUBLE).toVector(), 0, SqlType.DOUBLE);
  }

  /** Checks what is stored into a column. */
  @Scalar(name = "cast", returns = Returns.GIVEN, mayFail = true)
  public static Slice forColumn(Call call, Slice value, Slice column) {
    Geometry geometry = Geometries.decode(value);
    if (geometry == null
        || !requireNonNull(call.expression().type().shape()).holds(Geometries.shapeOf(geometry))) {
      throw new SqlException(ErrorCode.NOT_A_GEOMETRY);
    }
    long srid = Integer.toUnsignedLong(geometry.getSRID());
    Long wanted = call.expression().type().srid();
    if (wanted != null && wanted != srid) {
      throw new SqlException(ErrorCode.WRONG_SRID_FOR_COLUMN, column.toString(), srid, wanted);
    }
    return Geometries.encode(geometry);
  }
}
