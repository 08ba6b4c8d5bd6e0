package dev.quarry.expression.typing;

import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.function.geometry.GeometryFormatsLoops;
import dev.quarry.types.Shape;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.SqlException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The spatial functions that read one shape, such as ST_PointFromText, and those with arguments
 * that are refused.
 */
final class SpatialCalls {
  private static final Map<Shape, List<String>> SPELLINGS =
      Map.of(
          Shape.POINT,
          List.of("point"),
          Shape.LINESTRING,
          List.of("line", "linestring"),
          Shape.POLYGON,
          List.of("poly", "polygon"),
          Shape.MULTIPOINT,
          List.of("mpoint", "multipoint"),
          Shape.MULTILINESTRING,
          List.of("mline", "multilinestring"),
          Shape.MULTIPOLYGON,
          List.of("mpoly", "multipolygon"),
          Shape.GEOMCOLLECTION,
          List.of("geomcoll", "geometrycollection"));

  /** By name, how each is built from its arguments. */
  private static final Map<String, Function<List<Expression>, Expression>> READERS = readers();

  private SpatialCalls() {}

  static Expression call(String name, List<Expression> arguments) {
    if ((name.equals("st_length") && arguments.size() == 2)
        || (name.equals("st_distance") && arguments.size() == 3)) {
      throw SqlException.notSupported("a unit of length");
    } else if (name.equals("st_buffer") && arguments.size() > 2) {
      throw SqlException.notSupported("a strategy of st_buffer");
    }
    Function<List<Expression>, Expression> reader = READERS.get(name);
    return reader != null ? reader.apply(arguments) : Overloads.call(name, arguments);
  }

  private static Map<String, Function<List<Expression>, Expression>> readers() {
    Map<String, Function<List<Expression>, Expression>> readers = new HashMap<>();
    SPELLINGS.forEach(
        (shape, spellings) -> {
          for (String spelling : spellings) {
            for (String format : List.of("fromtext", "fromwkb")) {
              readers.put(
                  "st_" + spelling + format,
                  arguments ->
                      GeometryFormatsLoops.ofShape()
                          .call(
                              SqlType.geometry(Shape.GEOMETRY),
                              Overloads.call("st_geom" + format, arguments),
                              Constant.of(shape.name())));
            }
          }
        });
    return readers;
  }
}
