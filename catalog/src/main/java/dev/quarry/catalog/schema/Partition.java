package dev.quarry.catalog.schema;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One partition of a table.
 *
 * @param id starts the keys of its rows and index entries. It is never reused within their spaces
 * @param values as SQL: the one row of VALUES LESS THAN, or those of VALUES IN
 * @param keys each row of values as key parts, ended by FF at the first MAXVALUE
 * @param hints MAX_ROWS and MIN_ROWS, as SHOW CREATE TABLE prints them
 */
public record Partition(
    int id,
    String name,
    List<List<String>> values,
    List<ByteString> keys,
    String comment,
    String hints) {
  public static final String MAXVALUE = "MAXVALUE";

  public Partition withId(int newId) {
    return new Partition(newId, name, values, keys, comment, hints);
  }

  public Partition withValues(List<List<String>> newValues, List<ByteString> newKeys) {
    return new Partition(id, name, newValues, newKeys, comment, hints);
  }

  /** Its values, as information_schema shows them. */
  public String description(boolean rowsInParentheses) {
    return values.stream()
        .map(
            row ->
                rowsInParentheses && row.size() > 1
                    ? "(" + String.join(",", row) + ")"
                    : String.join(",", row))
        .collect(Collectors.joining(","));
  }
}
