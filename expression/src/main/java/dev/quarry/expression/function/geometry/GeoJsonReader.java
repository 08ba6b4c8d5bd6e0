package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.TEXT;
import static java.util.Objects.requireNonNullElse;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonReader;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** ST_GeomFromGeoJSON. */
public final class GeoJsonReader {
  static final String SHORT_PREFIX = "EPSG:";
  static final String LONG_PREFIX = "urn:ogc:def:crs:EPSG::";

  private static final Pattern SYSTEM_NAME =
      Pattern.compile(
          "(?i)(?:"
              + SHORT_PREFIX
              + "|"
              + LONG_PREFIX
              + ")(\\d{1,10})|urn:ogc:def:crs:OGC:1\\.3:CRS84");

  /** The other options, up to the last, drop further dimensions. */
  private static final int REJECT_DIMENSIONS = 1;

  private static final int LAST_OPTION = 4;

  private final boolean rejectsDimensions;
  private @Nullable Long namedSrid;

  private GeoJsonReader(boolean rejectsDimensions) {
    this.rejectsDimensions = rejectsDimensions;
  }

  @Scalar(
      name = "st_geomfromgeojson",
      args = TEXT,
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice read(Call call, Slice text) {
    return readWith(call, text, REJECT_DIMENSIONS);
  }

  @Scalar(
      name = "st_geomfromgeojson",
      args = {TEXT, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice readWith(Call call, Slice text, long option) {
    return parse(call, text, option, null);
  }

  @Scalar(
      name = "st_geomfromgeojson",
      args = {TEXT, COUNT, COUNT},
      returns = Returns.GEOMETRY,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice readIn(Call call, Slice text, long option, long srid) {
    return parse(call, text, option, srid);
  }

  private static @Nullable Slice parse(Call call, Slice text, long option, @Nullable Long srid) {
    if (option < REJECT_DIMENSIONS || option > LAST_OPTION) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_FUNCTION, "option", option, Geometries.nameOf(call));
    }
    GeoJsonReader reader = new GeoJsonReader(option == REJECT_DIMENSIONS);
    Geometry geometry;
    try {
      geometry = reader.geometry(JsonReader.read(text));
    } catch (JsonReader.MalformedException e) {
      throw new SqlException(
          ErrorCode.INVALID_JSON_ARGUMENT, 1, Geometries.nameOf(call), e.reason(), e.position());
    } catch (IllegalArgumentException tooFewPointsOrOpen) {
      throw invalid();
    }
    if (geometry != null && !Geometries.isWellFormed(geometry)) {
      throw invalid();
    }
    return geometry == null
        ? null
        : Globe.placed(
            call,
            geometry,
            srid != null ? srid : requireNonNullElse(reader.namedSrid, (long) Globe.WGS_84));
  }

  /** Null for a feature that has none. */
  private @Nullable Geometry geometry(Json object) {
    if (object.type() != JsonType.OBJECT) {
      throw invalid();
    }
    noteSystem(find(object, "crs"));
    String type = member(object, "type", JsonType.STRING).bytes().toString();
    return switch (type) {
      case "Feature" -> feature(object);
      case "FeatureCollection" -> collection(member(object, "features", JsonType.ARRAY));
      case "GeometryCollection" -> collection(member(object, "geometries", JsonType.ARRAY));
      case "Point" -> point(coordinates(object));
      case "LineString" -> line(coordinates(object));
      case "Polygon" -> polygon(coordinates(object));
      case "MultiPoint" ->
          Geometries.FACTORY.createMultiPoint(
              arrays(coordinates(object)).map(this::point).toArray(Point[]::new));
      case "MultiLineString" ->
          Geometries.FACTORY.createMultiLineString(
              arrays(coordinates(object)).map(this::line).toArray(LineString[]::new));
      case "MultiPolygon" ->
          Geometries.FACTORY.createMultiPolygon(
              arrays(coordinates(object)).map(this::polygon).toArray(Polygon[]::new));
      default -> throw invalid();
    };
  }

  private @Nullable Geometry feature(Json object) {
    Json inner = find(object, "geometry");
    return inner != null && inner.type() == JsonType.NULL
        ? null
        : geometry(member(object, "geometry", JsonType.OBJECT));
  }

  private void noteSystem(@Nullable Json system) {
    if (system == null || system.type() == JsonType.NULL) {
      return;
    }
    Json properties = member(typed(system, "crs", JsonType.OBJECT), "properties", JsonType.OBJECT);
    Matcher name =
        SYSTEM_NAME.matcher(member(properties, "name", JsonType.STRING).bytes().toString());
    if (!name.matches()) {
      throw invalid();
    }
    long srid = name.group(1) == null ? Globe.WGS_84 : Long.parseLong(name.group(1));
    if (namedSrid != null && namedSrid != srid) {
      throw invalid();
    }
    namedSrid = srid;
  }

  private Geometry collection(Json members) {
    return Geometries.FACTORY.createGeometryCollection(
        members.elements().stream()
            .flatMap(member -> Stream.ofNullable(geometry(member)))
            .toArray(Geometry[]::new));
  }

  private Point point(Json position) {
    return Geometries.FACTORY.createPoint(position(position));
  }

  private LineString line(Json positions) {
    return Geometries.FACTORY.createLineString(positions(positions));
  }

  private Polygon polygon(Json lines) {
    LinearRing[] rings =
        arrays(lines)
            .map(ring -> Geometries.FACTORY.createLinearRing(positions(ring)))
            .toArray(LinearRing[]::new);
    if (rings.length == 0) {
      throw invalid();
    }
    return Geometries.FACTORY.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
  }

  private Coordinate[] positions(Json list) {
    return arrays(list).map(this::position).toArray(Coordinate[]::new);
  }

  private Coordinate position(Json numbers) {
    if (numbers.size() < 2) {
      throw invalid();
    } else if (numbers.size() > 2 && rejectsDimensions) {
      throw new SqlException(ErrorCode.GEOJSON_DIMENSIONS, numbers.size());
    } else if (!Lists.allMatch(numbers.elements(), number -> number.type().isNumber())) {
      throw new SqlException(ErrorCode.GEOJSON_WRONG_TYPE, "array coordinate", "number");
    }
    return new Coordinate(number(numbers.get(0)), number(numbers.get(1)));
  }

  private static double number(Json value) {
    return Double.parseDouble(value.toString());
  }

  private static Stream<Json> arrays(Json list) {
    return list.elements().stream().map(element -> typed(element, "coordinates", JsonType.ARRAY));
  }

  private static Json coordinates(Json object) {
    return member(object, "coordinates", JsonType.ARRAY);
  }

  /** Names are matched in any case, as by MySQL. */
  private static @Nullable Json find(Json object, String name) {
    return IntStream.range(0, object.size())
        .filter(i -> object.key(i).bytes().toString().equalsIgnoreCase(name))
        .mapToObj(object::get)
        .findFirst()
        .orElse(null);
  }

  private static Json member(Json object, String name, JsonType type) {
    Json value = find(object, name);
    if (value == null) {
      throw new SqlException(ErrorCode.GEOJSON_MISSING_MEMBER, name);
    }
    return typed(value, name, type);
  }

  private static Json typed(Json value, String name, JsonType type) {
    if (value.type() != type) {
      throw new SqlException(
          ErrorCode.GEOJSON_WRONG_TYPE, name, type.name().toLowerCase(Locale.ROOT));
    }
    return value;
  }

  private static SqlException invalid() {
    return new SqlException(ErrorCode.INVALID_GEOJSON);
  }
}
