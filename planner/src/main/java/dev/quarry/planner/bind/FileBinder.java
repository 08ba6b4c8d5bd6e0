package dev.quarry.planner.bind;

import dev.quarry.expression.ColumnRef;
import dev.quarry.files.FileColumn;
import dev.quarry.files.FileRequest;
import dev.quarry.files.FileTable;
import dev.quarry.parser.ast.TableReference;
import dev.quarry.planner.logical.LogicalFile;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.List;
import java.util.stream.IntStream;

/** Binds FILE(). The file is looked at now, since only it can tell its columns. */
final class FileBinder {
  private FileBinder() {}

  static BoundQuery bind(TableReference.File written, Binding binding) {
    if (binding.resolutions != null) {
      throw SqlException.notSupported("FILE() in a view");
    }
    FileTable file =
        binding.context.file(
            new FileRequest(
                written.path(),
                written.options(),
                Lists.map(written.columns(), FileBinder::given),
                written.infersOthers()));
    List<ColumnRef> output =
        Lists.map(file.columns(), column -> binding.ids.create(column.name(), column.type(), true));
    List<Integer> positions = IntStream.range(0, output.size()).boxed().toList();
    return new BoundQuery(
        new LogicalFile(new FileRead(written.path(), file, positions, output)),
        Lists.map(positions, i -> Field.computed(file.columns().get(i).name(), output.get(i))));
  }

  private static FileColumn given(TableReference.FileColumn column) {
    SqlType type = LiteralBinder.columnType(column.type(), Collation.UTF8MB4_0900_AI_CI);
    TypeKind kind = type.kind();
    if (kind.isEnumeration()
        || kind == TypeKind.BIT
        || kind == TypeKind.YEAR
        || kind == TypeKind.TIMESTAMP
        || column.type().type().shape() != null
        || (type.collation() != Collation.BINARY
            && type.collation().characterSet() != CharacterSet.UTF8MB4)) {
      throw SqlException.notSupported("the type of column " + column.name() + " in FILE()");
    }
    // A CHAR would have to lose its trailing spaces.
    return new FileColumn(
        column.name(),
        kind == TypeKind.CHAR
            ? SqlType.string(TypeKind.VARCHAR, type.length(), type.collation())
            : type);
  }
}
