package dev.quarry.catalog;

import dev.quarry.catalog.proto.CheckRecord;
import dev.quarry.catalog.proto.ForeignKeyRecord;
import dev.quarry.catalog.schema.Check;
import dev.quarry.catalog.schema.ForeignKey;

/** Converts between constraints and their stored form. */
final class ConstraintRecords {
  private ConstraintRecords() {}

  static ForeignKeyRecord toRecord(ForeignKey key) {
    return ForeignKeyRecord.newBuilder()
        .setName(key.name())
        .addAllColumns(key.columns())
        .setParentDatabase(key.parentDatabase())
        .setParentTable(key.parentTable())
        .addAllParentColumns(key.parentColumns())
        .setOnDelete(key.onDelete().name())
        .setOnUpdate(key.onUpdate().name())
        .build();
  }

  static ForeignKey toForeignKey(ForeignKeyRecord stored) {
    return new ForeignKey(
        stored.getName(),
        stored.getColumnsList(),
        stored.getParentDatabase(),
        stored.getParentTable(),
        stored.getParentColumnsList(),
        ForeignKey.Action.valueOf(stored.getOnDelete()),
        ForeignKey.Action.valueOf(stored.getOnUpdate()));
  }

  static CheckRecord toRecord(Check check) {
    return CheckRecord.newBuilder()
        .setName(check.name())
        .setSql(check.sql())
        .setEnforced(check.enforced())
        .build();
  }

  static Check toCheck(CheckRecord stored) {
    return new Check(stored.getName(), stored.getSql(), stored.getEnforced());
  }
}
