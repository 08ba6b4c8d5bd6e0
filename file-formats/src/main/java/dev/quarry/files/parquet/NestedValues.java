package dev.quarry.files.parquet;

import dev.quarry.files.PortableText;
import dev.quarry.types.TypeKind;
import dev.quarry.types.json.Json;
import dev.quarry.types.json.JsonType;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.vector.DecimalVector;
import dev.quarry.types.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;

/** Makes JSON of a group: an array of a list, and an object of a map or a struct. */
final class NestedValues extends GroupConverter {
  /** What a group stands for. */
  private enum Role {
    STRUCT,
    LIST,
    MAP,
    /** One key of a map and its value. */
    ENTRY,
    /** The repeated level of a list, around its element. */
    WRAPPER
  }

  private final SchemaNode group;
  private final Role role;
  private final Consumer<Json> parent;
  private final List<Converter> converters = new ArrayList<>();

  /** What each child has given since the group started. */
  private final List<List<Json>> collected = new ArrayList<>();

  /** For whole rows of one column. A row in which that is missing gives JSON's null. */
  static NestedValues ofColumn(SchemaNode root, SchemaNode column, Consumer<Json> rows) {
    return new NestedValues(new SchemaNode(root.element(), List.of(column)), Role.WRAPPER, rows);
  }

  private NestedValues(SchemaNode group, Role role, Consumer<Json> parent) {
    this.group = group;
    this.role = role;
    this.parent = parent;
    for (SchemaNode child : group.children()) {
      List<Json> values = new ArrayList<>();
      collected.add(values);
      converters.add(
          child.isLeaf()
              ? new Leaf(child, values)
              : new NestedValues(child, roleOf(child), values::add));
    }
  }

  /** By the format's rules for lists, which older writers made with two levels and not three. */
  private Role roleOf(SchemaNode child) {
    boolean wraps =
        role == Role.LIST
            && child.children().size() == 1
            && !child.children().get(0).isRepeated()
            && !child.name().equals("array")
            && !child.name().equals(group.name() + "_tuple");
    return role == Role.MAP
        ? Role.ENTRY
        : wraps
            ? Role.WRAPPER
            : child.isList() ? Role.LIST : child.isMap() ? Role.MAP : Role.STRUCT;
  }

  @Override
  public Converter getConverter(int child) {
    return converters.get(child);
  }

  @Override
  public void start() {
    collected.forEach(List::clear);
  }

  @Override
  public void end() {
    parent.accept(
        switch (role) {
          case LIST, WRAPPER -> valueOf(0);
          case ENTRY -> Json.array(List.of(valueOf(0), valueOf(1)));
          case MAP, STRUCT -> object();
        });
  }

  private Json object() {
    NavigableMap<Json, Json> members = new TreeMap<>(Json.KEY_ORDER);
    if (role == Role.MAP) {
      for (Json entry : collected.get(0)) {
        Json key = entry.get(0);
        members.put(
            key.type() == JsonType.STRING ? key : Json.string(key.toString()), entry.get(1));
      }
    } else {
      for (int i = 0; i < collected.size(); i++) {
        members.put(Json.string(group.children().get(i).name()), valueOf(i));
      }
    }
    return Json.object(members);
  }

  private Json valueOf(int child) {
    List<Json> values = collected.get(child);
    return group.children().get(child).isRepeated()
        ? Json.array(values)
        : values.isEmpty() ? Json.NULL : values.get(0);
  }

  private static final class Leaf extends LeafValues {
    private final List<Json> target;

    Leaf(SchemaNode leaf, List<Json> target) {
      super(leaf);
      this.target = target;
    }

    @Override
    void added() {
      target.add(values.isNull(0) ? Json.NULL : json());
      values.clear();
    }

    private Json json() {
      if (values instanceof DecimalVector decimals) {
        return Json.of(decimals.decimal(0));
      }
      if (type == Meaning.TRUTH) {
        return Json.of(JsonType.BOOLEAN, ((LongVector) values).get(0));
      }
      ByteBuilder text = new ByteBuilder();
      PortableText.append(values, 0, type, text);
      return type.kind().isNumeric() || type.kind() == TypeKind.JSON
          ? parsed(text.slice())
          : Json.string(text.slice());
    }
  }
}
