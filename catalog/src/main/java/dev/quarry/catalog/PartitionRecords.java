package dev.quarry.catalog;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.quarry.catalog.proto.PartitionRecord;
import dev.quarry.catalog.proto.PartitioningRecord;
import dev.quarry.catalog.schema.Column;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.types.Lists;
import java.util.List;

/** Converts between a table's partitioning and its stored form. */
final class PartitionRecords {
  private PartitionRecords() {}

  static PartitioningRecord toRecord(Partitioning partitioning) {
    Partitioning.Scheme scheme = partitioning.scheme();
    return PartitioningRecord.newBuilder()
        .setMethod(scheme.method().name())
        .setOldHash(scheme.oldHash())
        .setExpressionSql(Strings.nullToEmpty(scheme.expressionSql()))
        .addAllListedColumns(scheme.listedColumns())
        .setRises(scheme.rises())
        .setIdSlot(partitioning.idSlot())
        .addAllColumnIds(Lists.map(partitioning.columns(), Column::id))
        .addAllPartitions(Lists.map(partitioning.partitions(), PartitionRecords::toRecord))
        .setListing(partitioning.listing().name())
        .setLastId(partitioning.lastId())
        .build();
  }

  private static PartitionRecord toRecord(Partition partition) {
    return PartitionRecord.newBuilder()
        .setId(partition.id())
        .setName(partition.name())
        .addAllValues(Iterables.concat(partition.values()))
        .addAllKeys(partition.keys())
        .setComment(partition.comment())
        .setHints(partition.hints())
        .build();
  }

  static Partitioning toPartitioning(PartitioningRecord stored, List<Column> columns) {
    return new Partitioning(
        new Partitioning.Scheme(
            Partitioning.Method.valueOf(stored.getMethod()),
            stored.getOldHash(),
            Strings.emptyToNull(stored.getExpressionSql()),
            List.copyOf(stored.getListedColumnsList()),
            stored.getRises()),
        stored.getIdSlot(),
        Lists.map(stored.getColumnIdsList(), id -> Records.column(id, columns)),
        Lists.map(stored.getPartitionsList(), PartitionRecords::toPartition),
        Partitioning.Listing.valueOf(stored.getListing()),
        stored.getLastId());
  }

  private static Partition toPartition(PartitionRecord stored) {
    List<List<String>> values =
        stored.getKeysCount() == 0
            ? List.of()
            : ImmutableList.copyOf(
                Iterables.partition(
                    stored.getValuesList(), stored.getValuesCount() / stored.getKeysCount()));
    return new Partition(
        stored.getId(),
        stored.getName(),
        values,
        stored.getKeysList(),
        stored.getComment(),
        stored.getHints());
  }
}
