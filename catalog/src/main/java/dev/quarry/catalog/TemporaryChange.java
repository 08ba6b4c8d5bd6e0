package dev.quarry.catalog;

import dev.quarry.catalog.lock.Admission;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A change to a session's temporary tables. It takes no lock, since no other session can see them.
 */
final class TemporaryChange implements TableChange {
  private final CatalogSession session;
  private final TemporaryTables temporary;
  private final boolean commitsTransaction;
  private final Map<SchemaName, Table> tables;

  TemporaryChange(CatalogSession session, TemporaryTables temporary, boolean commitsTransaction) {
    this.session = session;
    this.temporary = temporary;
    this.commitsTransaction = commitsTransaction;
    tables = new HashMap<>(temporary.tables());
  }

  @Override
  public Schema schema() {
    return temporary.overlay(session.catalog().schema(), tables);
  }

  @Override
  public int newStorageId() {
    return temporary.newStorageId();
  }

  @Override
  public void put(Relation relation) {
    Table table = (Table) relation;
    tables.put(SchemaName.of(table), table);
    openForWriting(table);
  }

  @Override
  public void remove(Relation relation) {
    tables.remove(SchemaName.of(relation));
  }

  @Override
  public void raiseAutoIncrement(Table table, long last) {
    session.state(table).autoIncrement().raiseTo(last);
  }

  @Override
  public void openForWriting(Table table) {
    session.keepOwnState(table);
  }

  @Override
  public void reserve(List<Index> indexes) {
    // A temporary table's storage is noted as soon as it has an id.
  }

  @Override
  public void admit(Admission admission) {
    // Nobody else can see the tables.
  }

  @Override
  public void commit() {
    if (commitsTransaction) {
      session.transaction().commitAndWait();
      session.endTransaction(true);
    }
    temporary.replaceAll(tables);
  }

  @Override
  public void close() {
    if (commitsTransaction) {
      session.transaction().rollback();
      session.endTransaction(false);
    }
    session.dropUnusedTemporaryStorage();
  }
}
