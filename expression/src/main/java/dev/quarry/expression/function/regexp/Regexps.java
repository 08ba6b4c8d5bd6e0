package dev.quarry.expression.function.regexp;

import static dev.quarry.expression.function.Argument.COUNT;
import static dev.quarry.expression.function.Argument.PART;
import static dev.quarry.expression.function.Argument.STRING;
import static dev.quarry.expression.function.Argument.TEXT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.expression.Call;
import dev.quarry.expression.function.Returns;
import dev.quarry.expression.function.Scalar;
import dev.quarry.expression.function.text.Strings;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Ascii;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Slice;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The REGEXP functions. An instance holds one call's compiled pattern between rows. */
public final class Regexps {
  /** The JDK's matcher recurses for each repetition of a group. */
  private static final long LARGE_STACK_BYTES = 32 << 20;

  private final Subject subject = new Subject();
  private byte[] source = {};
  private int flags;
  private @Nullable Matcher compiled;

  /** Where the next search starts. */
  private int next;

  private Regexps() {}

  @Scalar(
      name = "regexp_like",
      args = {STRING, STRING, TEXT},
      returns = Returns.BOOLEAN,
      mayFail = true)
  public static boolean like(Call call, Slice text, Slice pattern, Slice options) {
    Regexps state = of(call);
    return state.find(state.start(call, text, pattern, options, 1), 1);
  }

  @Scalar(
      name = "regexp_instr",
      args = {STRING, STRING, COUNT, COUNT, COUNT, TEXT},
      returns = Returns.INT,
      mayFail = true)
  public static long position(
      Call call, Slice text, Slice pattern, long from, long occurrence, long ofEnd, Slice options) {
    if (ofEnd != 0 && ofEnd != 1) {
      throw new SqlException(
          ErrorCode.WRONG_ARGUMENTS, "regexp_instr: return_option must be 1 or 0.");
    }
    // Unlike the other functions, this one cuts off what lies before the position, so ^ matches
    // there.
    int start =
        from < 1 ? text.end() : Strings.skip(call.argumentType(0), text, text.start(), from - 1);
    if (from != 1 && start == text.end()) {
      throw new SqlException(ErrorCode.REGEXP_INDEX_OUT_OF_BOUNDS);
    }
    Regexps state = of(call);
    Matcher matcher =
        state.start(call, text.set(text.data(), start, text.end()), pattern, options, 1);
    return state.find(matcher, occurrence)
        ? state.subject.count(ofEnd == 0 ? matcher.start() : matcher.end()) + from
        : 0;
  }

  @Scalar(
      name = "regexp_substr",
      args = {STRING, STRING, COUNT, COUNT, TEXT},
      returns = Returns.SUBSTRING,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice substring(
      Call call, Slice text, Slice pattern, long from, long occurrence, Slice options) {
    Regexps state = of(call);
    Matcher matcher = state.start(call, text, pattern, options, from);
    if (!state.find(matcher, occurrence)) {
      return null;
    }
    ByteBuilder out = call.buffer();
    state.subject.copy(matcher.start(), matcher.end(), out);
    return out.slice();
  }

  /** The occurrence 0 means every one. */
  @Scalar(
      name = "regexp_replace",
      args = {STRING, STRING, PART, COUNT, COUNT, TEXT},
      returns = Returns.REWRITTEN,
      mayFail = true,
      mayBeNull = true)
  public static @Nullable Slice replace(
      Call call,
      Slice text,
      Slice pattern,
      Slice replacement,
      long from,
      long occurrence,
      Slice options) {
    Regexps state = of(call);
    Matcher matcher = state.start(call, text, pattern, options, from);
    ByteBuilder out = call.buffer();
    int copied = 0;
    for (boolean found = text.length() > 0 && state.find(matcher, occurrence);
        found;
        found = occurrence == 0 && state.find(matcher, 1)) {
      state.subject.copy(copied, matcher.start(), out);
      copied = matcher.end();
      if (!state.expand(call, replacement, matcher, out)) {
        return null;
      }
    }
    state.subject.copy(copied, state.subject.size(), out);
    return out.slice();
  }

  /**
   * Appends a replacement, in which {@code $1} stands for a group. False if that grows too long.
   */
  private boolean expand(Call call, Slice replacement, Matcher matcher, ByteBuilder out) {
    byte[] data = replacement.data();
    int at = replacement.start();
    while (at < replacement.end()) {
      byte unit = data[at++];
      if (unit == '$' && at < replacement.end() && data[at] == '{') {
        at = appendNamedGroup(data, at + 1, replacement.end(), matcher, out);
      } else if (unit == '$') {
        if (at == replacement.end() || !Ascii.isDigit(data[at])) {
          throw new SqlException(ErrorCode.REGEXP_INVALID_GROUP_NAME);
        }
        int group = data[at++] - '0';
        while (at < replacement.end()
            && Ascii.isDigit(data[at])
            && group * 10 + data[at] - '0' <= matcher.groupCount()) {
          group = group * 10 + data[at++] - '0';
        }
        if (group > matcher.groupCount()) {
          throw new SqlException(ErrorCode.REGEXP_INDEX_OUT_OF_BOUNDS);
        }
        subject.copy(matcher.start(group), matcher.end(group), out);
      } else if (unit != '\\') {
        out.append(unit);
      } else if (at < replacement.end()) {
        out.append(data[at++]);
      }
      if (Strings.isTooLong(call, out.length())) {
        return false;
      }
    }
    return true;
  }

  /** Returns the position after the brace that ends the group's name. */
  private int appendNamedGroup(byte[] data, int start, int end, Matcher matcher, ByteBuilder out) {
    int brace = start;
    while (brace < end && data[brace] != '}') {
      brace++;
    }
    String name = brace == end ? "" : new String(data, start, brace - start, UTF_8);
    try {
      subject.copy(matcher.start(name), matcher.end(name), out);
    } catch (IllegalArgumentException unknown) {
      throw new SqlException(ErrorCode.REGEXP_INVALID_GROUP_NAME);
    }
    return brace + 1;
  }

  private static Regexps of(Call call) {
    return call.state(Regexps.class, Regexps::new);
  }

  private Matcher start(Call call, Slice text, Slice pattern, Slice options, long from) {
    call.context().checkCancelled();
    boolean binary = Strings.isBinary(call.argumentType(0));
    int wanted = flags(call, options);
    if (compiled == null
        || wanted != flags
        || !Arrays.equals(
            source, 0, source.length, pattern.data(), pattern.start(), pattern.end())) {
      compiled = Dialect.compile(subject.set(pattern, binary).toString(), wanted);
      source = pattern.toBytes();
      flags = wanted;
    }
    compiled.reset(subject.set(text, binary));
    next = from == 1 ? 0 : from < 1 ? -1 : subject.indexAfter(from - 1);
    if (next < 0) {
      throw new SqlException(ErrorCode.REGEXP_INDEX_OUT_OF_BOUNDS);
    }
    return compiled;
  }

  private static int flags(Call call, Slice options) {
    int flags = call.argumentType(0).collation().isCaseInsensitive() ? Pattern.CASE_INSENSITIVE : 0;
    for (int i = options.start(); i < options.end(); i++) {
      switch (options.data()[i]) {
        case 'c' -> flags &= ~Pattern.CASE_INSENSITIVE;
        case 'i' -> flags |= Pattern.CASE_INSENSITIVE;
        case 'm' -> flags |= Pattern.MULTILINE;
        case 'n' -> flags |= Pattern.DOTALL;
        case 'u' -> flags |= Pattern.UNIX_LINES;
        default ->
            throw new SqlException(ErrorCode.WRONG_ARGUMENTS, call.expression().function().name());
      }
    }
    return flags;
  }

  private boolean find(Matcher matcher, long occurrence) {
    for (long i = 0; i < Math.max(1, occurrence); i++) {
      if (next > subject.size() || !search(matcher)) {
        return false;
      }
      next =
          matcher.end() > matcher.start() ? matcher.end() : subject.afterCharacter(matcher.end());
    }
    return true;
  }

  private boolean search(Matcher matcher) {
    try {
      return matcher.find(next);
    } catch (StackOverflowError deep) {
      try {
        return CompletableFuture.supplyAsync(
                () -> matcher.find(next),
                task -> new Thread(null, task, "regexp", LARGE_STACK_BYTES).start())
            .join();
      } catch (CompletionException failure) {
        throw failure.getCause() instanceof SqlException limit
            ? limit
            : new SqlException(ErrorCode.REGEXP_STACK_OVERFLOW);
      }
    }
  }

  /** A case-sensitive search for another function's use, unless the pattern is invalid. */
  public static Optional<Predicate<Slice>> tester(String pattern) {
    Regexps state = new Regexps();
    try {
      Matcher matcher = Dialect.compile(pattern, 0);
      return Optional.of(
          text -> {
            state.next = 0;
            return state.find(matcher.reset(state.subject.set(text, false)), 1);
          });
    } catch (SqlException invalid) {
      return Optional.empty();
    }
  }
}
