package dev.quarry.catalog;

import dev.quarry.catalog.proto.ViewRecord;
import dev.quarry.catalog.schema.View;
import dev.quarry.types.text.CharacterSet;
import java.time.Instant;

/** Converts between views and their stored form. */
final class ViewRecords {
  private ViewRecords() {}

  static ViewRecord toRecord(View view) {
    View.Declaration declared = view.declaration();
    return ViewRecord.newBuilder()
        .setQuery(view.query())
        .addAllColumnNames(view.columnNames())
        .setAlgorithm(view.algorithm().name())
        .setCheckOption(view.checkOption().name())
        .setLocalQuery(declared.localQuery())
        .setListsColumns(declared.listsColumns())
        .setDefinerUser(declared.definerUser())
        .setDefinerHost(declared.definerHost())
        .setRunsAsInvoker(declared.runsAsInvoker())
        .setClientSet(declared.clientSet().sqlName())
        .setCollation(declared.collation().id())
        .setCreated(declared.created().getEpochSecond())
        .build();
  }

  static View toView(String database, String name, ViewRecord stored) {
    return new View(
        database,
        name,
        stored.getQuery(),
        stored.getColumnNamesList(),
        View.Algorithm.valueOf(stored.getAlgorithm()),
        View.CheckOption.valueOf(stored.getCheckOption()),
        new View.Declaration(
            stored.getLocalQuery(),
            stored.getListsColumns(),
            stored.getDefinerUser(),
            stored.getDefinerHost(),
            stored.getRunsAsInvoker(),
            CharacterSet.named(stored.getClientSet()),
            Records.collation(stored.getCollation()),
            Instant.ofEpochSecond(stored.getCreated())));
  }
}
