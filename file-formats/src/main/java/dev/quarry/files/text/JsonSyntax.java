package dev.quarry.files.text;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.quarry.files.FileColumn;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.text.Ascii;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.BitSet;
import java.util.Map;

/**
 * JSON objects one after another, parsed by Jackson. An object may take several lines, and an array
 * stands for its objects.
 */
final class JsonSyntax implements Syntax {
  /** As in MySQL. */
  private static final int MAX_DEPTH = 100;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  /** No string holds a line break, and within a value a comma would come between two objects. */
  @Override
  public int boundary(Block block, int target, int end) {
    block.openQuote = -1;
    byte[] text = block.bytes;
    for (int at = target; at < end; at++) {
      if (Block.endsLine(text[at])) {
        int before = at;
        while (before > 0 && Ascii.isSpace(text[before])) {
          before--;
        }
        int lineEnd = at + (text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1);
        at = Ascii.skipWhiteSpace(text, at, end);
        if (at < end && text[before] == '}' && text[at] == '{') {
          return lineEnd;
        }
      }
    }
    return -1;
  }

  @Override
  public void parse(Block block, Map<String, Integer> columns, RowSink sink) {
    CharBuffer text = block.decode();
    if (text.limit() > 1 && (text.get(0) == 0 || text.get(1) == 0)) {
      throw Block.notUtf8().at(1);
    }
    try (JsonParser parser = FACTORY.createParser(text.array(), 0, text.limit())) {
      try {
        readRows(parser, text.array(), columns, sink);
      } catch (BadRow fault) {
        throw fault.at(parser.currentTokenLocation().getLineNr());
      } catch (JsonProcessingException e) {
        JsonLocation place = requireNonNullElse(e.getLocation(), parser.currentLocation());
        String reason =
            e instanceof JsonEOFException
                ? "it is cut short"
                : e.getOriginalMessage()
                    .replaceFirst(
                        "(?s) \\((not recognized|for \\w+ starting|start marker).*|, from `[^`]*`|: enable `.*",
                        "");
        throw new BadRow(
                ErrorCode.INVALID_JSON_TEXT,
                -1,
                "invalid JSON at character " + place.getColumnNr() + ": " + reason)
            .at(place.getLineNr());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void readRows(
      JsonParser parser, char[] text, Map<String, Integer> columns, RowSink sink)
      throws IOException {
    BitSet seen = new BitSet();
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.START_OBJECT) {
        long line = parser.currentTokenLocation().getLineNr();
        seen.clear();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          int column = positionOf(name, columns);
          if (seen.get(column)) {
            throw new BadRow(
                ErrorCode.DUPLICATE_FIELD_NAME, -1, "the object has the key '" + name + "' twice");
          }
          seen.set(column);
          readCell(parser, text, column, line, sink);
        }
        sink.endRow();
      } else if (token != JsonToken.END_ARRAY
          && !(token == JsonToken.START_ARRAY
              && parser.getParsingContext().getNestingDepth() == 1)) {
        throw new BadRow(ErrorCode.INVALID_JSON_TEXT, -1, "each row must be a JSON object");
      }
    }
  }

  static int positionOf(String name, Map<String, Integer> columns) {
    Integer known = columns.get(name);
    if (known != null) {
      return known;
    }
    if (columns.size() == FileColumn.MAX_COUNT) {
      throw new BadRow(
          ErrorCode.TOO_MANY_COLUMNS,
          -1,
          "a table has at most " + FileColumn.MAX_COUNT + " columns");
    }
    columns.put(name, columns.size());
    return columns.size() - 1;
  }

  private static void readCell(JsonParser parser, char[] text, int column, long line, RowSink sink)
      throws IOException {
    JsonToken token = parser.nextToken();
    if (token.isStructStart()) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      int end = (int) parser.skipChildren().currentTokenLocation().getCharOffset() + 1;
      sink.cell(column, text, start, end, RowSink.Spelling.DOCUMENT, line);
    } else if (token == JsonToken.VALUE_NUMBER_FLOAT && parser.isNaN()) {
      // Python writes NaN for a missing number.
      if (!Double.isNaN(parser.getDoubleValue())) {
        throw new BadRow(
            ErrorCode.OUT_OF_RANGE_FOR_COLUMN, -1, "SQL has no number " + parser.getText());
      }
    } else if (token != JsonToken.VALUE_NULL) {
      char[] cell = parser.getTextCharacters();
      int start = parser.getTextOffset();
      sink.cell(
          column,
          cell,
          start,
          start + parser.getTextLength(),
          token.isNumeric()
              ? RowSink.Spelling.NUMBER
              : token.isBoolean() ? RowSink.Spelling.BARE : RowSink.Spelling.STRING,
          line);
    }
  }
}
