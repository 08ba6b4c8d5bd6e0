package dev.quarry.catalog;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.quarry.catalog.codec.RowDecoder;
import dev.quarry.catalog.codec.RowEncoder;
import dev.quarry.catalog.proto.ColumnRecord;
import dev.quarry.catalog.proto.ColumnStatisticsRecord;
import dev.quarry.catalog.proto.DatabaseRecord;
import dev.quarry.catalog.proto.IndexPartRecord;
import dev.quarry.catalog.proto.IndexRecord;
import dev.quarry.catalog.proto.RelationRecord;
import dev.quarry.catalog.proto.StatisticsRecord;
import dev.quarry.catalog.proto.TableRecord;
import dev.quarry.catalog.proto.TypeRecord;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.StorageOption;
import dev.quarry.catalog.schema.Table;
import dev.quarry.catalog.schema.View;
import dev.quarry.catalog.statistics.ColumnStatistics;
import dev.quarry.catalog.statistics.TableStatistics;
import dev.quarry.kv.Bytes;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.types.Lists;
import dev.quarry.types.Members;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Vector;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts between the catalog's objects and their stored form. */
public final class Records {
  private static final int[] ONE_SLOT = {0};

  private Records() {}

  static <T> T parse(Parser<T> parser, Bytes value) {
    return parse(parser, value.data(), value.length());
  }

  static <T> T parse(Parser<T> parser, ByteString value) {
    return parse(parser, value.toByteArray(), value.size());
  }

  private static <T> T parse(Parser<T> parser, byte[] value, int length) {
    try {
      return parser.parseFrom(value, 0, length);
    } catch (InvalidProtocolBufferException e) {
      throw new StoreException(StoreException.Reason.IO, "The catalog is damaged", e);
    }
  }

  static DatabaseRecord toRecord(Database database) {
    return DatabaseRecord.newBuilder()
        .setName(database.name())
        .setCollation(database.collation().id())
        .build();
  }

  public static RelationRecord toRecord(Relation relation) {
    RelationRecord.Builder stored =
        RelationRecord.newBuilder().setDatabase(relation.database()).setName(relation.name());
    if (relation instanceof View view) {
      stored.setView(ViewRecords.toRecord(view));
    } else {
      Table table = (Table) relation;
      stored.setTable(
          TableRecord.newBuilder()
              .addAllColumns(Lists.map(table.columns(), Records::toRecord))
              .addAllIndexes(Lists.map(table.indexes(), Records::toRecord))
              .setCollation(table.collation().id())
              .setComment(table.comment())
              .addAllForeignKeys(Lists.map(table.foreignKeys(), ConstraintRecords::toRecord))
              .addAllChecks(Lists.map(table.checks(), ConstraintRecords::toRecord))
              .setLastDroppedId(table.lastDroppedId())
              .putAllStorageOptions(withKeys(table.storageOptions(), StorageOption::name))
              .setCreated(table.created().getEpochSecond()));
      if (table.partitioning() != null) {
        stored.getTableBuilder().setPartitioning(PartitionRecords.toRecord(table.partitioning()));
      }
    }
    return stored.build();
  }

  public static Relation toRelation(RelationRecord stored) {
    if (stored.hasView()) {
      return ViewRecords.toView(stored.getDatabase(), stored.getName(), stored.getView());
    }
    TableRecord table = stored.getTable();
    List<Column> columns = Lists.map(table.getColumnsList(), Records::toColumn);
    return new Table(
        stored.getDatabase(),
        stored.getName(),
        columns,
        Lists.map(table.getIndexesList(), index -> toIndex(index, columns)),
        collation(table.getCollation()),
        table.getComment(),
        new Table.Extras(
            Lists.map(table.getForeignKeysList(), ConstraintRecords::toForeignKey),
            Lists.map(table.getChecksList(), ConstraintRecords::toCheck),
            table.getLastDroppedId(),
            false,
            withKeys(table.getStorageOptionsMap(), StorageOption::valueOf),
            Instant.ofEpochSecond(table.getCreated()),
            table.hasPartitioning()
                ? PartitionRecords.toPartitioning(table.getPartitioning(), columns)
                : null));
  }

  private static <A, B> Map<B, String> withKeys(Map<A, String> map, Function<A, B> key) {
    return map.entrySet().stream()
        .collect(Collectors.toMap(entry -> key.apply(entry.getKey()), Map.Entry::getValue));
  }

  private static ColumnRecord toRecord(Column column) {
    ColumnRecord.Builder stored =
        ColumnRecord.newBuilder()
            .setId(column.id())
            .setName(column.name())
            .setType(toRecord(column.type()))
            .setNullable(column.nullable())
            .setAutoIncrement(column.autoIncrement())
            .setComment(column.comment())
            .setUpdatesToNow(column.updatesToNow())
            .setVisibility(column.visibility().name())
            .setDefaultDropped(column.defaultDropped())
            .setNamesCollation(column.spelling().namesCollation())
            .setHints(column.spelling().hints())
            .setBackfill(column.backfill());
    if (column.generation() != null) {
      stored
          .setGenerationSql(column.generation().sql())
          .setDeclaredStored(column.generation().declaredStored());
    }
    if (column.defaultSql() != null) {
      stored.setDefaultSql(column.defaultSql());
    }
    return stored.build();
  }

  private static Column toColumn(ColumnRecord stored) {
    return new Column(
        stored.getId(),
        stored.getName(),
        toType(stored.getType()),
        stored.getNullable(),
        stored.hasDefaultSql() ? stored.getDefaultSql() : null,
        stored.getDefaultDropped(),
        stored.getAutoIncrement(),
        stored.getComment(),
        stored.getUpdatesToNow(),
        stored.hasGenerationSql()
            ? new Column.Formula(stored.getGenerationSql(), stored.getDeclaredStored())
            : null,
        Column.Visibility.valueOf(stored.getVisibility()),
        new Column.Spelling(stored.getNamesCollation(), stored.getHints()),
        stored.getBackfill());
  }

  public static TypeRecord toRecord(SqlType type) {
    return TypeRecord.newBuilder()
        .setKind(type.kind().name())
        .setLength(type.length())
        .setScale(type.scale())
        .setUnsigned(type.unsigned())
        .setCollation(type.collation().id())
        .setDisplayWidth(type.displayWidth())
        .setZeroFill(type.zeroFill())
        .addAllMembers(Lists.map(type.members().names(), ByteString::copyFrom))
        .build();
  }

  public static SqlType toType(TypeRecord type) {
    return new SqlType(
        TypeKind.valueOf(type.getKind()),
        type.getLength(),
        type.getScale(),
        type.getScale(),
        type.getUnsigned(),
        collation(type.getCollation()),
        type.getDisplayWidth(),
        type.getZeroFill(),
        new Members(Lists.map(type.getMembersList(), ByteString::toByteArray)));
  }

  private static IndexRecord toRecord(Index index) {
    IndexRecord.Builder stored =
        IndexRecord.newBuilder()
            .setStorageId(index.storageId())
            .setName(index.name())
            .setKind(index.kind().name())
            .setComment(index.comment())
            .setHints(index.hints())
            .setVisible(index.visible())
            .setImplicit(index.implicit());
    for (IndexPart part : index.parts()) {
      stored.addParts(
          IndexPartRecord.newBuilder()
              .setColumnId(part.column().id())
              .setDescending(part.descending())
              .setPrefixLength(part.prefixLength()));
    }
    return stored.build();
  }

  /** No snapshot outlives a restart, so every loaded index is older than all of them. */
  private static Index toIndex(IndexRecord stored, List<Column> columns) {
    List<IndexPart> parts =
        Lists.map(
            stored.getPartsList(),
            part ->
                new IndexPart(
                    column(part.getColumnId(), columns),
                    part.getDescending(),
                    part.getPrefixLength()));
    Index.Kind kind = Index.Kind.valueOf(stored.getKind());
    return new Index(
        stored.getStorageId(),
        stored.getName(),
        kind,
        parts,
        stored.getComment(),
        stored.getHints(),
        stored.getVisible(),
        stored.getImplicit(),
        0);
  }

  public static Column column(int id, List<Column> columns) {
    return id == Column.ROW_ID.id()
        ? Column.ROW_ID
        : columns.stream().filter(column -> column.id() == id).findAny().orElseThrow();
  }

  static Collation collation(int id) {
    return requireNonNull(Collation.byId(id), "unknown collation");
  }

  static StatisticsRecord toRecord(TableStatistics statistics, long storedBytes) {
    StatisticsRecord.Builder stored =
        StatisticsRecord.newBuilder()
            .setRowCount(statistics.rowCount())
            .setStoredBytes(storedBytes);
    statistics.columns().forEach((id, column) -> stored.addColumns(toRecord(id, column)));
    return stored.build();
  }

  private static ColumnStatisticsRecord toRecord(int columnId, ColumnStatistics statistics) {
    ColumnStatisticsRecord.Builder stored =
        ColumnStatisticsRecord.newBuilder()
            .setColumnId(columnId)
            .setDistinctCount(statistics.distinctCount())
            .setNullShare(statistics.nullShare());
    RowEncoder encoder = new RowEncoder(ONE_SLOT);
    Vector[] bounds = {statistics.bounds()};
    ByteBuilder bytes = new ByteBuilder();
    for (int i = 0; i < bounds[0].size(); i++) {
      encoder.encode(bounds, i, bytes.clear());
      stored.addBounds(ByteString.copyFrom(bytes.data(), 0, bytes.length()));
    }
    return stored.build();
  }

  static TableStatistics toStatistics(StatisticsRecord stored, Table table) {
    RowDecoder decoder = new RowDecoder(ONE_SLOT);
    Map<Integer, ColumnStatistics> columns = new HashMap<>();
    for (ColumnStatisticsRecord column : stored.getColumnsList()) {
      if (!Lists.anyMatch(table.columns(), kept -> kept.id() == column.getColumnId())) {
        continue;
      }
      SqlType type = column(column.getColumnId(), table.columns()).type();
      Vector[] bounds = {Vector.of(type)};
      for (ByteString bound : column.getBoundsList()) {
        decoder.decode(bound.toByteArray(), 0, bound.size(), bounds);
      }
      columns.put(
          column.getColumnId(),
          new ColumnStatistics(type, column.getDistinctCount(), column.getNullShare(), bounds[0]));
    }
    return new TableStatistics(stored.getRowCount(), columns);
  }

  /** Puts a record, or deletes the key if there is none. */
  static void write(byte[] key, @Nullable MessageLite message, Transaction transaction) {
    if (message == null) {
      transaction.delete(key, key.length);
    } else {
      byte[] value = message.toByteArray();
      transaction.put(key, key.length, value, value.length);
    }
  }
}
