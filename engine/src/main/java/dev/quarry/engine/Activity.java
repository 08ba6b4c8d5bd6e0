package dev.quarry.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a session is doing, for SHOW PROCESSLIST. Other threads read it without a lock, and may be a
 * moment behind. Only a statement that may block is noted: any other is over before it could be
 * seen.
 */
final class Activity {
  private static final int MAX_TEXT_BYTES = 65_535;

  /** Nothing is shown from where a password may follow, also in a string or a later statement. */
  private static final Pattern SECRET = Pattern.compile("(?is)(IDENTIFIED|PASSWORD(?!\\w)).*");

  private byte @Nullable [] text;
  private long since = System.nanoTime();

  void begin(ByteBuffer sql) {
    byte[] copy = new byte[Math.min(sql.remaining(), MAX_TEXT_BYTES)];
    sql.get(sql.position(), copy);
    text = copy;
    since = System.nanoTime();
  }

  /** Leaves out the statements that were sent after this one. */
  void cutAt(int length) {
    if (text != null && text.length > length) {
      int end = length;
      while (end > 0 && (text[end - 1] == ';' || Character.isWhitespace(text[end - 1]))) {
        end--;
      }
      text = Arrays.copyOf(text, end);
    }
  }

  /** Takes the reading of {@link System#nanoTime}. */
  void end(long now) {
    text = null;
    since = now;
  }

  boolean hasText() {
    return text != null;
  }

  @Nullable String statement() {
    byte[] seen = text;
    return seen == null
        ? null
        : SECRET.matcher(new String(seen, UTF_8)).replaceFirst("$1 <secret>");
  }

  long milliseconds() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since);
  }
}
