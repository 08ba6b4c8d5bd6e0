package dev.quarry.engine.ddl;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks, names and orders the indexes of one table. */
final class IndexDefinitions {
  private static final int MAX_INDEXES = 64;
  private static final int MAX_PARTS = 16;
  private static final int MAX_KEY_BYTES = 3072;

  private final List<Column> columns;
  private final List<Index> indexes;

  IndexDefinitions(List<Column> columns, List<Index> existing) {
    this.columns = columns;
    indexes = new ArrayList<>(existing);
  }

  Index add(Ddl.IndexDefinition definition, int storageId) {
    if (indexes.stream().filter(index -> index.kind() != Index.Kind.ROW_ID).count()
        == MAX_INDEXES) {
      throw new SqlException(ErrorCode.TOO_MANY_KEYS, MAX_INDEXES);
    }
    Index.Kind kind =
        switch (definition.kind()) {
          case PRIMARY -> Index.Kind.PRIMARY;
          case UNIQUE -> Index.Kind.UNIQUE;
          case PLAIN -> Index.Kind.PLAIN;
        };
    List<IndexPart> parts = parts(definition.parts());
    String name =
        kind == Index.Kind.PRIMARY ? primaryName() : name(definition.name(), parts.get(0).column());
    Index index = new Index(storageId, name, kind, parts, "", 0);
    indexes.add(index);
    return index;
  }

  private List<IndexPart> parts(List<Ddl.IndexPart> written) {
    if (written.size() > MAX_PARTS) {
      throw new SqlException(ErrorCode.TOO_MANY_KEY_PARTS, MAX_PARTS);
    }
    List<IndexPart> parts =
        written.stream()
            .map(part -> new IndexPart(keyColumn(part.column()), part.descending()))
            .toList();
    Names.checkColumns(parts.stream().map(part -> part.column().name()).toList());
    if (parts.stream().mapToLong(part -> MySqlSizes.inKey(part.column().type())).sum()
        > MAX_KEY_BYTES) {
      throw new SqlException(ErrorCode.KEY_TOO_LONG, MAX_KEY_BYTES);
    }
    return parts;
  }

  private Column keyColumn(String name) {
    Column column =
        columns.stream()
            .filter(candidate -> candidate.name().equalsIgnoreCase(name))
            .findAny()
            .orElseThrow(() -> new SqlException(ErrorCode.KEY_COLUMN_MISSING, name));
    if (column.type().kind() == TypeKind.JSON) {
      throw new SqlException(ErrorCode.JSON_USED_AS_KEY, column.name());
    }
    if (column.type().kind() == TypeKind.TEXT) {
      throw new SqlException(ErrorCode.BLOB_KEY_WITHOUT_LENGTH, column.name());
    }
    return column;
  }

  private String primaryName() {
    if (isTaken(Index.PRIMARY_NAME)) {
      throw new SqlException(ErrorCode.MULTIPLE_PRIMARY_KEYS);
    }
    return Index.PRIMARY_NAME;
  }

  private String name(@Nullable String written, Column first) {
    if (written == null) {
      String name = first.name();
      for (int suffix = 2; isTaken(name) || name.equalsIgnoreCase(Index.PRIMARY_NAME); suffix++) {
        name = first.name() + "_" + suffix;
      }
      return name;
    }
    Names.check(written, ErrorCode.WRONG_INDEX_NAME);
    if (written.equalsIgnoreCase(Index.PRIMARY_NAME)) {
      throw new SqlException(ErrorCode.WRONG_INDEX_NAME, written);
    }
    if (isTaken(written)) {
      throw new SqlException(ErrorCode.DUPLICATE_KEY_NAME, written);
    }
    return written;
  }

  private boolean isTaken(String name) {
    return indexes.stream().anyMatch(index -> index.name().equalsIgnoreCase(name));
  }

  /** The indexes in MySQL's order, which is also the order in which duplicates are found. */
  List<Index> finish() {
    List<Column> automatic = columns.stream().filter(Column::autoIncrement).toList();
    if (automatic.size() > 1
        || (automatic.size() == 1
            && indexes.stream()
                .noneMatch(index -> automatic.contains(index.parts().get(0).column())))) {
      throw new SqlException(ErrorCode.WRONG_AUTO_KEY);
    }
    return indexes.stream().sorted(Comparator.comparingInt(IndexDefinitions::rank)).toList();
  }

  private static int rank(Index index) {
    if (index.isClustered()) {
      return 0;
    }
    if (!index.isUnique()) {
      return 3;
    }
    return index.columns().stream().anyMatch(Column::nullable) ? 2 : 1;
  }
}
