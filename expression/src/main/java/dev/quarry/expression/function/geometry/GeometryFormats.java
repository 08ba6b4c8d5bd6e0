package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.TEXT;
import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.expression.Constant;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.ValueText;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.text.Slice;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Geometries to and from WKT and WKB, to GeoJSON, and into columns. */
public final class GeometryFormats {
  private GeometryFormats() {}

  @Scalar(
      name = {"st_geomfromtext", "st_geometryfromtext"},
      args = TEXT,
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromText(Call call, String text) {
    Geometry geometry;
    try (StringReader rest =
        new StringReader(
            text.strip().replaceAll("(?i)(?<=GEOMETRYCOLLECTION)\\s*\\(\\s*\\)", " EMPTY"))) {
      geometry = new WKTReader(Geometries.FACTORY).read(rest);
      geometry = rest.read() < 0 && Geometries.isWellFormed(geometry) ? geometry : null;
    } catch (ParseException | IllegalArgumentException | IOException malformed) {
      geometry = null;
    }
    return Geometries.encode(Geometries.require(call, geometry));
  }

  @Scalar(
      name = {"st_geomfromtext", "st_geometryfromtext"},
      args = {TEXT, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromTextIn(Call call, String text, long srid) {
    Geometries.requirePlane(srid);
    return fromText(call, text);
  }

  @Scalar(
      name = {"st_geomfromwkb", "st_geometryfromwkb"},
      args = BYTES,
      returns = Returns.GEOMETRY,
      mayFail = true)
  public static Slice fromWkb(Call call, Slice wkb) {
    return Geometries.encode(Geometries.require(call, Geometries.fromWkb(wkb.toBytes())));
  }

  @Scalar(
      name = {"st_asbinary", "st_aswkb"},
      args = BYTES,
      returns = Returns.MANY_BYTES,
      mayFail = true)
  public static Slice toWkb(Call call, Slice value) {
    return call.buffer().append(Geometries.toWkb(Geometries.argument(call, value))).slice();
  }

  @Scalar(
      name = {"st_astext", "st_aswkt"},
      args = BYTES,
      returns = Returns.DESCRIPTION,
      mayFail = true)
  public static Slice toText(Call call, Slice value) {
    return Slice.of(named(Geometries.argument(call, value)));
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

  @Scalar(name = "st_asgeojson", args = BYTES, returns = Returns.JSON, mayFail = true)
  public static Slice toGeoJson(Call call, Slice value) {
    return geoJson(Geometries.argument(call, value)).binary();
  }

  private static Json geoJson(Geometry geometry) {
    NavigableMap<Json, Json> members = new TreeMap<>(Json.KEY_ORDER);
    members.put(Json.string("type"), Json.string(geometry.getGeometryType()));
    if (geometry.getClass() == GeometryCollection.class) {
      members.put(
          Json.string("geometries"),
          Json.array(Lists.map(Geometries.parts(geometry), GeometryFormats::geoJson)));
    } else {
      members.put(Json.string("coordinates"), coordinates(geometry));
    }
    return Json.object(members);
  }

  private static Json coordinates(Geometry geometry) {
    if (geometry instanceof Point) {
      return position(geometry.getCoordinate());
    }
    return Json.array(
        geometry instanceof LineString
            ? Stream.of(geometry.getCoordinates()).map(GeometryFormats::position).toList()
            : Lists.map(Geometries.parts(geometry), GeometryFormats::coordinates));
  }

  private static Json position(Coordinate point) {
    return Json.array(List.of(Json.of(point.getX()), Json.of(point.getY())));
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
