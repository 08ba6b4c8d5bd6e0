package dev.quarry.files.parquet;

import dev.quarry.types.Lists;
import dev.quarry.types.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** A part of a file's schema, which the footer lists depth first. */
record SchemaNode(SchemaElement element, List<SchemaNode> children) {
  static SchemaNode read(Iterator<SchemaElement> elements, int depth) throws IOException {
    if (depth > Json.MAX_DEPTH) {
      throw new IOException("its columns are nested more than " + Json.MAX_DEPTH + " deep");
    }
    SchemaElement element = elements.next();
    List<SchemaNode> children = new ArrayList<>();
    while (children.size() < element.getNum_children()) {
      children.add(read(elements, depth + 1));
    }
    return new SchemaNode(element, children);
  }

  String name() {
    return element.getName();
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  /** Whether it has at most one value for each row. */
  boolean isFlat() {
    return isLeaf() && !isRepeated();
  }

  boolean isList() {
    return wrapsRepeated()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return wrapsRepeated()
        && children.get(0).children.size() == 2
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  private boolean wrapsRepeated() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  /** As much of it as the column library needs to code pages. */
  Type physicalType() {
    Type.Repetition repetition = Type.Repetition.valueOf(element.getRepetition_type().name());
    if (!isLeaf()) {
      return new GroupType(repetition, name(), Lists.map(children, SchemaNode::physicalType));
    }
    String type = element.getType().name();
    return new PrimitiveType(
        repetition,
        type.equals("BYTE_ARRAY") ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(type),
        element.getType_length(),
        name());
  }
}
