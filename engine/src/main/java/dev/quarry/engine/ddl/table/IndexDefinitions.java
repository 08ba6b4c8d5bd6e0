package dev.quarry.engine.ddl.table;

import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.engine.ddl.Names;
import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlMode;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks, names and orders the indexes of one table. */
final class IndexDefinitions {
  static final String EXPRESSION_NAME = "functional_index";

  private static final int MAX_INDEXES = 64;
  private static final int MAX_PARTS = 16;
  private static final int MAX_KEY_BYTES = 3072;

  private final List<Column> columns;
  private final EvaluationContext evaluation;
  private final List<Index> indexes = new ArrayList<>();

  IndexDefinitions(List<Column> columns, EvaluationContext evaluation) {
    this.evaluation = evaluation;
    this.columns = columns;
  }

  static Ddl.IndexDefinition toDefinition(Index index) {
    Ddl.IndexKind kind =
        switch (index.kind()) {
          case PRIMARY -> Ddl.IndexKind.PRIMARY;
          case UNIQUE, CLUSTERED_UNIQUE, ROW_ID -> Ddl.IndexKind.UNIQUE;
          case PLAIN -> index.implicit() ? Ddl.IndexKind.IMPLICIT : Ddl.IndexKind.PLAIN;
          case SPATIAL -> Ddl.IndexKind.SPATIAL;
          case FULL_TEXT -> Ddl.IndexKind.FULL_TEXT;
          case NGRAM -> Ddl.IndexKind.NGRAM;
        };
    List<Ddl.IndexPart> parts =
        Lists.map(
            index.parts(),
            part ->
                new Ddl.IndexPart(part.column().name(), part.prefixLength(), part.descending()));
    return new Ddl.IndexDefinition(
        kind, index.name(), parts, index.comment(), index.hints(), index.visible());
  }

  static Ddl.IndexDefinition withParts(Ddl.IndexDefinition index, List<Ddl.IndexPart> parts) {
    return new Ddl.IndexDefinition(
        index.kind(), index.name(), parts, index.comment(), index.hints(), index.visible());
  }

  /** By now every expression has been replaced by a hidden column. */
  static String columnName(Ddl.IndexPart part) {
    return ((Expr.Name) part.value()).column();
  }

  static List<String> columnNames(Ddl.IndexDefinition index) {
    return Lists.map(index.parts(), IndexDefinitions::columnName);
  }

  /**
   * The indexes in MySQL's order, which is also the order in which duplicates are found. The first
   * is the clustered one.
   */
  List<Index> define(List<Ddl.IndexDefinition> definitions) {
    for (int i = 0; i < definitions.size(); i++) {
      if (!isRedundant(i, definitions)) {
        add(definitions.get(i));
      }
    }
    List<Column> automatic = Lists.filter(columns, Column::autoIncrement);
    if (automatic.size() > 1
        || (automatic.size() == 1
            && !Lists.anyMatch(
                indexes,
                index ->
                    index.isOrdinary() && automatic.contains(index.parts().get(0).column())))) {
      throw new SqlException(ErrorCode.WRONG_AUTO_KEY);
    }
    // As in MySQL, those on virtual columns come last within their rank.
    indexes.sort(
        Comparator.comparingInt(IndexDefinitions::rank)
            .thenComparing(
                index ->
                    Lists.anyMatch(
                        index.parts(),
                        part -> part.column().isVirtual() || part.column().isHidden())));
    Index first = indexes.isEmpty() ? null : indexes.get(0);
    if (first == null || !canCluster(first)) {
      indexes.add(0, Index.onRowId(TableDraft.NO_STORAGE, 0));
    } else if (!first.visible()) {
      throw new SqlException(ErrorCode.INVISIBLE_PRIMARY_KEY);
    } else if (!first.isClustered()) {
      indexes.set(
          0,
          new Index(
              TableDraft.NO_STORAGE,
              first.name(),
              Index.Kind.CLUSTERED_UNIQUE,
              first.parts(),
              first.comment(),
              first.hints(),
              true,
              false,
              0));
    }
    return indexes;
  }

  /**
   * A foreign key's own index makes way for any that starts with its columns; of two alike, the
   * later stays.
   */
  private boolean isRedundant(int position, List<Ddl.IndexDefinition> all) {
    Ddl.IndexDefinition index = all.get(position);
    int size = index.parts().size();
    for (int i = 0; index.kind() == Ddl.IndexKind.IMPLICIT && i < all.size(); i++) {
      List<Ddl.IndexPart> other = all.get(i).parts();
      boolean wins =
          other.size() > size
              || (other.size() == size
                  && (i > position || all.get(i).kind() != Ddl.IndexKind.IMPLICIT));
      if (wins
          && !FullTextIndexes.isFullText(all.get(i))
          && !Lists.anyMatch(other, part -> column(part).isIndexedArray())
          && IntStream.range(0, size)
              .allMatch(
                  part ->
                      other.get(part).prefixLength() == 0
                          && columnName(other.get(part))
                              .equalsIgnoreCase(columnName(index.parts().get(part))))) {
        return true;
      }
    }
    return false;
  }

  private void add(Ddl.IndexDefinition definition) {
    if (indexes.size() == MAX_INDEXES) {
      throw new SqlException(ErrorCode.TOO_MANY_KEYS, MAX_INDEXES);
    }
    Index.Kind kind =
        switch (SpatialIndexes.isSpatial(definition, this::column)
            ? Ddl.IndexKind.SPATIAL
            : definition.kind()) {
          case PRIMARY -> Index.Kind.PRIMARY;
          case UNIQUE -> Index.Kind.UNIQUE;
          case PLAIN, IMPLICIT -> Index.Kind.PLAIN;
          case SPATIAL -> Index.Kind.SPATIAL;
          case FULL_TEXT -> Index.Kind.FULL_TEXT;
          case NGRAM -> Index.Kind.NGRAM;
        };
    List<IndexPart> parts = parts(definition.parts(), kind);
    String name =
        kind == Index.Kind.PRIMARY
            ? primaryName(parts)
            : name(definition.name(), parts.get(0).column());
    indexes.add(
        new Index(
            TableDraft.NO_STORAGE,
            name,
            kind,
            parts,
            definition.comment(),
            definition.hints(),
            definition.visible(),
            definition.kind() == Ddl.IndexKind.IMPLICIT,
            0));
  }

  private List<IndexPart> parts(List<Ddl.IndexPart> written, Index.Kind kind) {
    if (written.size() > MAX_PARTS) {
      throw new SqlException(ErrorCode.TOO_MANY_KEY_PARTS, MAX_PARTS);
    }
    if (kind == Index.Kind.SPATIAL) {
      return SpatialIndexes.parts(written, column(written.get(0)));
    }
    if (kind == Index.Kind.FULL_TEXT || kind == Index.Kind.NGRAM) {
      return FullTextIndexes.parts(written, Lists.map(written, this::column));
    }
    List<IndexPart> parts = Lists.map(written, part -> fitted(part(part), kind));
    Names.checkColumns(Lists.map(parts, part -> part.column().name()));
    if (Lists.filter(parts, part -> part.column().isIndexedArray()).size() > 1) {
      throw SqlException.notSupported("more than one multi-valued key part per index");
    }
    if (parts.stream().mapToLong(IndexDefinitions::bytes).sum() > MAX_KEY_BYTES) {
      throw new SqlException(ErrorCode.KEY_TOO_LONG, MAX_KEY_BYTES);
    }
    return parts;
  }

  /**
   * Outside strict mode, a part that is too long becomes a prefix, unless that would change what is
   * unique.
   */
  private IndexPart fitted(IndexPart part, Index.Kind kind) {
    SqlType type = part.column().type();
    long limit =
        type.kind() == TypeKind.TEXT ? Math.min(type.length(), MAX_KEY_BYTES) : MAX_KEY_BYTES;
    if (bytes(part) == 0) {
      throw new SqlException(ErrorCode.WRONG_KEY_COLUMN, part.column().name());
    } else if (bytes(part) <= limit) {
      return part;
    } else if (kind != Index.Kind.PLAIN
        || part.column().isHidden()
        || SqlMode.isStrict(evaluation.sqlMode())) {
      throw new SqlException(ErrorCode.KEY_TOO_LONG, limit);
    }
    evaluation.report(Warning.Level.WARNING, ErrorCode.KEY_TOO_LONG, limit);
    return new IndexPart(
        part.column(), part.descending(), (int) limit / type.collation().characterSet().maxBytes());
  }

  private static long bytes(IndexPart part) {
    SqlType type = part.column().isIndexedArray() ? SqlType.BIGINT : part.column().type();
    return part.isPrefix()
        ? (long) part.prefixLength() * type.collation().characterSet().maxBytes()
        : MySqlSizes.inKey(type);
  }

  private Column column(Ddl.IndexPart written) {
    String name = columnName(written);
    return columns.stream()
        .filter(candidate -> candidate.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> new SqlException(ErrorCode.KEY_COLUMN_MISSING, name));
  }

  private IndexPart part(Ddl.IndexPart written) {
    Column column = column(written);
    SqlType type = column.type();
    int prefix = written.prefixLength();
    if (column.isIndexedArray()) {
      if (written.descending()) {
        throw new SqlException(ErrorCode.WRONG_USAGE, "multi-valued index", "explicit index order");
      }
    } else if (type.kind() == TypeKind.JSON) {
      throw new SqlException(ErrorCode.JSON_USED_AS_KEY, column.name());
    }
    if (type.kind() == TypeKind.TEXT) {
      if (prefix == 0) {
        throw new SqlException(ErrorCode.BLOB_KEY_WITHOUT_LENGTH, column.name());
      }
      return new IndexPart(column, written.descending(), prefix);
    }
    if (prefix > 0 && (!takesPrefix(type) || prefix > type.length())) {
      throw new SqlException(ErrorCode.WRONG_SUB_KEY);
    }
    return new IndexPart(column, written.descending(), prefix == type.length() ? 0 : prefix);
  }

  static boolean takesPrefix(SqlType type) {
    return type.kind() == TypeKind.CHAR
        || type.kind() == TypeKind.VARCHAR
        || type.kind() == TypeKind.TEXT;
  }

  private String primaryName(List<IndexPart> parts) {
    if (isTaken(Index.PRIMARY_NAME)) {
      throw new SqlException(ErrorCode.MULTIPLE_PRIMARY_KEYS);
    }
    for (IndexPart part : parts) {
      if (part.column().isHidden()) {
        throw new SqlException(ErrorCode.PRIMARY_KEY_ON_EXPRESSION);
      }
      if (part.column().isVirtual()) {
        throw new SqlException(
            ErrorCode.UNSUPPORTED_FOR_GENERATED,
            "Defining a virtual generated column as primary key");
      }
    }
    return Index.PRIMARY_NAME;
  }

  private String name(@Nullable String written, Column first) {
    if (written == null) {
      String stem = first.isHidden() ? EXPRESSION_NAME : first.name();
      String name = stem;
      for (int suffix = 2; isTaken(name) || name.equalsIgnoreCase(Index.PRIMARY_NAME); suffix++) {
        name = stem + "_" + suffix;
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
    return Lists.anyMatch(indexes, index -> index.name().equalsIgnoreCase(name));
  }

  private static boolean canCluster(Index index) {
    return index.isClustered()
        || (rank(index) == 1 && !Lists.anyMatch(index.columns(), Column::isVirtual));
  }

  private static int rank(Index index) {
    if (index.isClustered()) {
      return 0;
    }
    if (!index.isUnique()) {
      return index.isFullText() ? 6 : 5;
    }
    return 1
        + (Lists.anyMatch(index.columns(), Column::nullable) ? 2 : 0)
        + (Lists.anyMatch(index.parts(), IndexPart::isPrefix) ? 1 : 0);
  }
}
