package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Table;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** What MySQL asks of the definition of a spatial index. */
final class SpatialIndexes {
  private SpatialIndexes() {}

  /** Any key on a whole geometry is a spatial one. */
  static boolean isSpatial(Ddl.IndexDefinition index, Function<Ddl.IndexPart, Column> columns) {
    boolean implied =
        !FullTextIndexes.isFullText(index)
            && Lists.anyMatch(
                index.parts(),
                part -> part.prefixLength() == 0 && columns.apply(part).type().shape() != null);
    if (implied
        && (index.kind() == Ddl.IndexKind.PRIMARY || index.kind() == Ddl.IndexKind.UNIQUE)) {
      throw new SqlException(ErrorCode.SPATIAL_KEY_UNIQUE);
    }
    return implied || index.kind() == Ddl.IndexKind.SPATIAL;
  }

  /**
   * Only a new key is refused a prefix of a geometry, so that a stored table that has one can still
   * be altered.
   */
  static void checkNew(Ddl.IndexDefinition index, TableDraft draft) {
    for (Ddl.IndexPart part : index.parts()) {
      int position =
          part.prefixLength() > 0 && !FullTextIndexes.isFullText(index)
              ? draft.position(IndexDefinitions.columnName(part))
              : -1;
      if (position >= 0 && draft.columns.get(position).type().shape() != null) {
        throw new SqlException(ErrorCode.WRONG_SUB_KEY);
      }
    }
  }

  static List<IndexPart> parts(List<Ddl.IndexPart> written, Column column) {
    if (written.size() > 1) {
      throw new SqlException(ErrorCode.TOO_MANY_KEY_PARTS, 1);
    } else if (column.isHidden()) {
      throw new SqlException(ErrorCode.SPATIAL_KEY_ON_EXPRESSION);
    } else if (written.get(0).descending()) {
      throw new SqlException(
          ErrorCode.WRONG_USAGE, "spatial/fulltext/hash index", "explicit index order");
    } else if (written.get(0).prefixLength() > 0) {
      throw new SqlException(ErrorCode.WRONG_SUB_KEY);
    } else if (column.type().shape() == null) {
      throw new SqlException(ErrorCode.SPATIAL_KEY_NOT_GEOMETRY);
    } else if (column.isVirtual()) {
      throw new SqlException(
          ErrorCode.UNSUPPORTED_FOR_GENERATED, "Spatial index on virtual generated column");
    } else if (column.nullable()) {
      throw new SqlException(ErrorCode.SPATIAL_KEY_NULLABLE);
    }
    return List.of(new IndexPart(column, false));
  }

  /** A column keeps its SRID for as long as it keeps a spatial index. */
  static void checkSrids(Table old, Table altered) {
    for (Index index : Lists.filter(altered.indexes(), each -> each.kind() == Index.Kind.SPATIAL)) {
      Column column = index.columns().get(0);
      Column before = TableRewrite.counterpart(column, old);
      if (before != null
          && !Objects.equals(before.type().srid(), column.type().srid())
          && Lists.anyMatch(
              old.indexes(),
              kept -> kept.name().equals(index.name()) && kept.columns().contains(before))) {
        throw new SqlException(ErrorCode.SRID_CHANGED_UNDER_INDEX, column.name());
      }
    }
  }
}
