package dev.quarry.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.quarry.engine.Engine;
import dev.quarry.engine.Result;
import dev.quarry.engine.Session;
import dev.quarry.engine.insight.Tally;
import dev.quarry.engine.insight.Vitals;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.vector.Chunk;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the status page asks for, as JSON. */
final class PageData {
  private static final JsonFactory JSON = new JsonFactory();

  private static final String RUNNING =
      """
      SELECT ID, USER, DB, STATE, TIME_MS, ROWS_EXAMINED, WORK_COMPLETED, WORK_ESTIMATED, MEMORY_USED, INFO
      FROM information_schema.PROCESSLIST WHERE INFO IS NOT NULL AND ID <> CONNECTION_ID()
      ORDER BY TIME_MS DESC LIMIT 50""";

  private static final String SLOWEST =
      """
      SELECT SCHEMA_NAME, DIGEST_TEXT, COUNT_STAR, SUM_TIMER_WAIT DIV 1000000 total, AVG_TIMER_WAIT DIV 1000000 mean,
        MAX_TIMER_WAIT DIV 1000000 longest, SUM_ROWS_EXAMINED, QUERY_SAMPLE_TEXT
      FROM performance_schema.events_statements_summary_by_digest WHERE DIGEST_TEXT IS NOT NULL
      ORDER BY %s DESC LIMIT 10""";

  private interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private final Engine engine;
  private final Session session;

  PageData(Engine engine, Session session) {
    this.engine = engine;
    this.session = session;
  }

  /** Counts are totals, of which the page takes the differences. */
  String state() throws IOException {
    return object(
        json -> {
          json.writeStringField("version", engine.version());
          writeVitals(json);
          writeTotals(json);
          writeRows(json, "running", RUNNING);
          for (String order : List.of("total", "mean", "longest")) {
            writeRows(json, order, SLOWEST.formatted(order));
          }
        });
  }

  /** The statement is planned and not run: ANALYZE cannot follow FORMAT. */
  String plan(String database, String statement) throws IOException {
    if (!database.isEmpty()) {
      session.useDatabase(database);
    }
    return object(json -> writeRows(json, "plan", "EXPLAIN FORMAT=TREE " + statement));
  }

  private static String object(Fields fields) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    }
    return text.toString();
  }

  private void writeVitals(JsonGenerator json) throws IOException {
    Vitals vitals = engine.vitals();
    Runtime jvm = Runtime.getRuntime();
    json.writeNumberField("uptime", vitals.uptimeSeconds());
    json.writeNumberField("connections", vitals.connections() - 1); // less the page's own
    json.writeNumberField("stored", vitals.storedBytes());
    json.writeNumberField("queryMemory", vitals.queryMemory());
    json.writeNumberField("columnCopy", vitals.columnCopyMemory());
    json.writeNumberField("heap", jvm.totalMemory() - jvm.freeMemory());
    json.writeNumberField("maxHeap", jvm.maxMemory());
  }

  private void writeTotals(JsonGenerator json) throws IOException {
    Tally totals = engine.statementTotals();
    json.writeNumberField("clock", TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
    json.writeNumberField("statements", totals.count);
    json.writeNumberField("errors", totals.errors);
    json.writeArrayFieldStart("within");
    for (int bucket = 0; bucket < Tally.BUCKETS; bucket++) {
      json.writeArray(new long[] {Tally.endOf(bucket), totals.countUpTo(bucket)}, 0, 2);
    }
    json.writeEndArray();
  }

  /** An array of rows, or the text of the error, as when the account lacks a privilege. */
  private void writeRows(JsonGenerator json, String field, String query) throws IOException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    try (Result result = session.execute(query)) {
      for (Chunk chunk = result.next(); chunk != null; chunk = result.next()) {
        for (int row = 0; row < chunk.size(); row++) {
          @Nullable Object[] values = new Object[chunk.width()];
          for (int column = 0; column < values.length; column++) {
            Object value = chunk.column(column).boxed(row);
            values[column] = value instanceof byte[] text ? new String(text, UTF_8) : value;
          }
          rows.add(values);
        }
      }
    } catch (SqlException error) {
      json.writeStringField(field, error.getMessage());
      return;
    }
    json.writeArrayFieldStart(field);
    for (@Nullable Object[] values : rows) {
      json.writeStartArray();
      for (Object value : values) {
        json.writeObject(value);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }
}
