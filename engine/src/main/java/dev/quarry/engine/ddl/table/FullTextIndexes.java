package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.engine.ddl.Names;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.List;

/** What MySQL asks of the definition of a full-text index. */
final class FullTextIndexes {
  private FullTextIndexes() {}

  static boolean isFullText(Ddl.IndexDefinition index) {
    return index.kind() == Ddl.IndexKind.FULL_TEXT || index.kind() == Ddl.IndexKind.NGRAM;
  }

  /** A prefix length is dropped, as in MySQL. */
  static List<IndexPart> parts(List<Ddl.IndexPart> written, List<Column> columns) {
    Names.checkColumns(Lists.map(columns, Column::name));
    if (Lists.anyMatch(written, Ddl.IndexPart::descending)) {
      throw new SqlException(
          ErrorCode.WRONG_USAGE, "spatial/fulltext/hash index", "explicit index order");
    }
    for (Column column : columns) {
      SqlType type = column.type();
      if (column.isHidden()) {
        throw new SqlException(ErrorCode.FULL_TEXT_ON_EXPRESSION);
      } else if (type.kind() == TypeKind.JSON) {
        throw new SqlException(ErrorCode.JSON_USED_AS_KEY, column.name());
      } else if (!IndexDefinitions.takesPrefix(type)
          || type.collation() == Collation.BINARY
          || type.collation() != columns.get(0).type().collation()) {
        throw new SqlException(ErrorCode.BAD_FULL_TEXT_COLUMN, column.name());
      } else if (column.isVirtual()) {
        throw new SqlException(
            ErrorCode.UNSUPPORTED_FOR_GENERATED, "Fulltext index on virtual generated column");
      }
    }
    return Lists.map(columns, column -> new IndexPart(column, false));
  }
}
