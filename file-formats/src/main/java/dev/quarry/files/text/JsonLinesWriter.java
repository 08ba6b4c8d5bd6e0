package dev.quarry.files.text;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.quarry.files.FileColumn;
import dev.quarry.files.PortableText;
import dev.quarry.files.RowWriter;
import dev.quarry.types.Lists;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes a JSON object for each row. */
public final class JsonLinesWriter implements RowWriter {
  private final List<SqlType> types;
  private final List<String> keys;
  private final JsonGenerator json;
  private final ByteBuilder text = new ByteBuilder();

  public JsonLinesWriter(List<ResultColumn> columns, OutputStream out) throws IOException {
    types = Lists.map(columns, column -> column.type().withoutDisplay());
    keys = FileColumn.distinctNames(Lists.map(columns, ResultColumn::label));
    json = new JsonFactoryBuilder().rootValueSeparator("").build().createGenerator(out);
  }

  @Override
  public void write(Chunk rows) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      json.writeStartObject();
      for (int i = 0; i < keys.size(); i++) {
        json.writeFieldName(keys.get(i));
        writeValue(rows.column(i), row, types.get(i));
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void writeValue(Vector values, int row, SqlType type) throws IOException {
    if (values.isNull(row)) {
      json.writeNull();
      return;
    }
    PortableText.append(
        values, row, type.kind() == TypeKind.YEAR ? SqlType.INT : type, text.clear());
    if (type.kind().isNumeric() || type.kind() == TypeKind.JSON) {
      json.writeRawValue(text.toString());
    } else {
      json.writeUTF8String(text.data(), 0, text.length());
    }
  }

  @Override
  public void finish() throws IOException {
    json.flush();
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }
}
