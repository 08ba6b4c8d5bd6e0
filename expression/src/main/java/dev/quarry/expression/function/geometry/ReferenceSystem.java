package dev.quarry.expression.function.geometry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.io.Resources;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** The kinds of spatial reference system. */
public enum ReferenceSystem {
  /** SRID 0, or a projection. */
  PLANE,
  /** Latitude and longitude on an ellipsoid. */
  GEOGRAPHIC;

  private static final long MAX_SRID = 0xFFFF_FFFFL;
  private static final RangeSet<Long> GEOGRAPHIC_IDS = read("geographic.txt");
  private static final RangeSet<Long> PROJECTED_IDS = read("projected.txt");

  /** The kind of an SRID that was given to a function or a clause. */
  public static ReferenceSystem of(long srid, String user) {
    if (srid == 0 || PROJECTED_IDS.contains(srid)) {
      return PLANE;
    }
    if (GEOGRAPHIC_IDS.contains(srid)) {
      return GEOGRAPHIC;
    }
    throw srid < 0 || srid > MAX_SRID
        ? new SqlException(ErrorCode.DATA_OUT_OF_RANGE, "SRID", user)
        : new SqlException(ErrorCode.UNKNOWN_SRID, srid);
  }

  private static RangeSet<Long> read(String name) {
    ImmutableRangeSet.Builder<Long> ids = ImmutableRangeSet.builder();
    try {
      for (String range :
          Splitter.onPattern("#.*|\\s")
              .omitEmptyStrings()
              .split(
                  Resources.toString(Resources.getResource(ReferenceSystem.class, name), UTF_8))) {
        List<String> ends = Splitter.on('-').splitToList(range);
        ids.add(Range.closed(Long.valueOf(ends.get(0)), Long.valueOf(ends.get(ends.size() - 1))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ids.build();
  }
}
