package dev.quarry.expression.function.geometry;

import dev.quarry.expression.Call;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** The two arguments of a function, which are in one reference system. Neither may be changed. */
record GeometryPair(Geometry left, Geometry right) {
  /** The last value of each argument, since one is often a constant with many points. */
  private static final class Recent {
    final byte[][] bytes = {{}, {}};
    final @Nullable Geometry[] geometries = new Geometry[2];

    Geometry decode(Call call, int position, Slice value) {
      Geometry geometry = geometries[position];
      if (geometry == null
          || !Arrays.equals(
              bytes[position],
              0,
              bytes[position].length,
              value.data(),
              value.start(),
              value.end())) {
        geometry = Geometries.argument(call, value);
        geometries[position] = geometry;
        bytes[position] = value.toBytes();
      }
      return geometry;
    }
  }

  static GeometryPair of(Call call, Slice left, Slice right) {
    Recent recent = call.state(Recent.class, Recent::new);
    GeometryPair pair =
        new GeometryPair(recent.decode(call, 0, left), recent.decode(call, 1, right));
    if (pair.left.getSRID() != pair.right.getSRID()) {
      throw new SqlException(
          ErrorCode.DIFFERENT_SRIDS,
          Geometries.nameOf(call),
          pair.left.getSRID(),
          pair.right.getSRID());
    }
    return pair;
  }

  static GeometryPair onPlane(Call call, Slice left, Slice right) {
    GeometryPair pair = of(call, left, right);
    Geometries.requirePlane(call, pair.left);
    return pair;
  }

  boolean hasEmpty() {
    return left.isEmpty() || right.isEmpty();
  }

  GeometryPair boxes() {
    return new GeometryPair(
        Geometries.box(left.getEnvelopeInternal()), Geometries.box(right.getEnvelopeInternal()));
  }
}
