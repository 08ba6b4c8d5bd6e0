package dev.quarry.expression.function.json;

import static java.util.Objects.requireNonNull;

import dev.quarry.expression.Call;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.json.JsonPath;
import dev.quarry.types.text.Slice;
import dev.quarry.types.time.TemporalParser.Parsed;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The paths among a call's arguments, parsed again only when their text changes. */
final class Paths {
  private record Parsed(byte[] text, JsonPath path, boolean hasWildcard) {}

  private final Map<Integer, Parsed> byArgument = new HashMap<>();

  private static Parsed parsed(Call call, int argument, Slice text) {
    if (!(call.state() instanceof Paths)) {
      call.setState(new Paths());
    }
    Map<Integer, Parsed> known = ((Paths) requireNonNull(call.state())).byArgument;
    Parsed last = known.get(argument);
    if (last == null
        || !Arrays.equals(last.text, 0, last.text.length, text.data(), text.start(), text.end())) {
      JsonPath path = JsonPath.parse(text.toString());
      last = new Parsed(text.toBytes(), path, path.hasWildcard());
      known.put(argument, last);
    }
    return last;
  }

  static JsonPath any(Call call, int argument, Slice text) {
    return parsed(call, argument, text).path;
  }

  static boolean hasWildcard(Call call, int argument, Slice text) {
    return parsed(call, argument, text).hasWildcard;
  }

  /** A path that names at most one value. */
  static JsonPath single(Call call, int argument, Slice text) {
    if (hasWildcard(call, argument, text)) {
      throw new SqlException(ErrorCode.JSON_PATH_WILDCARD);
    }
    return any(call, argument, text);
  }
}
