package dev.quarry.expression.function.geometry;

import static dev.quarry.expression.function.Argument.BYTES;
import static dev.quarry.expression.function.Argument.COUNT;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.Json;
import dev.quarry.types.text.Slice;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;

/** ST_AsGeoJSON. */
public final class GeoJsonWriter {
  private static final int BOUNDING_BOX = 1;
  private static final int SHORT_SYSTEM_NAME = 2;
  private static final int LONG_SYSTEM_NAME = 4;

  /** No double has a digit this far behind the point. */
  private static final int ALL_DIGITS = 400;

  private final int digits;
  private final boolean withBoxes;

  private GeoJsonWriter(int digits, boolean withBoxes) {
    this.digits = digits;
    this.withBoxes = withBoxes;
  }

  @Scalar(name = "st_asgeojson", args = BYTES, returns = Returns.JSON, mayFail = true)
  public static Slice write(Call call, Slice value) {
    return writeRounded(call, value, ALL_DIGITS);
  }

  @Scalar(
      name = "st_asgeojson",
      args = {BYTES, COUNT},
      returns = Returns.JSON,
      mayFail = true)
  public static Slice writeRounded(Call call, Slice value, long digits) {
    return writeWith(call, value, digits, 0);
  }

  @Scalar(
      name = "st_asgeojson",
      args = {BYTES, COUNT, COUNT},
      returns = Returns.JSON,
      mayFail = true)
  public static Slice writeWith(Call call, Slice value, long digits, long options) {
    if (digits < 0 || digits > Integer.MAX_VALUE) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_FUNCTION,
          "max decimal digits",
          digits,
          Geometries.nameOf(call));
    } else if (options < 0 || options >= 2 * LONG_SYSTEM_NAME) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_FUNCTION, "options", options, Geometries.nameOf(call));
    }
    Geometry geometry = Geometries.argument(call, value);
    Map<String, Json> members =
        new GeoJsonWriter((int) digits, (options & BOUNDING_BOX) != 0).members(geometry);
    if (options >= SHORT_SYSTEM_NAME && geometry.getSRID() != 0) {
      String name =
          (options >= LONG_SYSTEM_NAME ? GeoJsonReader.LONG_PREFIX : GeoJsonReader.SHORT_PREFIX)
              + geometry.getSRID();
      members.put(
          "crs",
          object(
              Map.of(
                  "type",
                  Json.string("name"),
                  "properties",
                  object(Map.of("name", Json.string(name))))));
    }
    return object(members).binary();
  }

  private static Json object(Map<String, Json> members) {
    NavigableMap<Json, Json> sorted = new TreeMap<>(Json.KEY_ORDER);
    members.forEach((name, value) -> sorted.put(Json.string(name), value));
    return Json.object(sorted);
  }

  private Map<String, Json> members(Geometry geometry) {
    Map<String, Json> members = new HashMap<>();
    members.put("type", Json.string(geometry.getGeometryType()));
    if (geometry.getClass() == GeometryCollection.class) {
      members.put(
          "geometries",
          Json.array(Lists.map(Geometries.parts(geometry), part -> object(members(part)))));
    } else {
      members.put("coordinates", coordinates(geometry));
    }
    if (withBoxes && !geometry.isEmpty()) {
      Envelope box = geometry.getEnvelopeInternal();
      members.put("bbox", numbers(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()));
    }
    return members;
  }

  private Json coordinates(Geometry geometry) {
    if (geometry instanceof Point point) {
      return numbers(point.getX(), point.getY());
    }
    return Json.array(
        geometry instanceof LineString
            ? Stream.of(geometry.getCoordinates()).map(point -> numbers(point.x, point.y)).toList()
            : Lists.map(Geometries.parts(geometry), this::coordinates));
  }

  private Json numbers(double... values) {
    return Json.array(
        DoubleStream.of(values)
            .mapToObj(
                value ->
                    Json.of(
                        digits >= ALL_DIGITS
                            ? value
                            : BigDecimal.valueOf(value)
                                .setScale(digits, RoundingMode.HALF_EVEN)
                                .doubleValue()))
            .toList());
  }
}
