package dev.quarry.catalog;

import com.google.common.collect.Iterables;
import dev.quarry.catalog.lock.Admission;
import dev.quarry.catalog.lock.Claim;
import dev.quarry.catalog.program.Program;
import dev.quarry.catalog.program.ProgramName;
import dev.quarry.catalog.proto.RelationRecord;
import dev.quarry.catalog.schema.Database;
import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Partitioning;
import dev.quarry.catalog.schema.Relation;
import dev.quarry.catalog.schema.Schema;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.catalog.schema.Table;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.types.Lists;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.text.Collation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A change to the names that it has claimed. It is one transaction of its session, together with
 * the rows of a table that it creates.
 */
public final class SchemaChange implements TableChange {
  private final CatalogSession session;
  private final Catalog catalog;
  private final Claim claim;
  private final Transaction transaction;
  private final Schema before;
  private Schema schema;
  private final Set<String> changedDatabases = new HashSet<>();
  private final Set<SchemaName> changedNames = new HashSet<>();
  private final Set<ProgramName> changedPrograms = new HashSet<>();
  private final Set<Integer> newStorageIds = new HashSet<>();
  private final Set<Integer> reserved = new HashSet<>();

  /** The tables that this change gives rows or a counter, by the storage of their rows. */
  private final Set<Integer> opened = new HashSet<>();

  /** The tables that keep their storage and lose partitions. */
  private final List<Table> thinned = new ArrayList<>();

  /** Storage in which rows have gone to new partitions, where an older snapshot would miss them. */
  private final Set<Integer> rearranged = new HashSet<>();

  /** Set while the store may hold the change and some node may not know of it. */
  private boolean isUntold;

  SchemaChange(CatalogSession session, Claim claim) {
    this.session = session;
    this.claim = claim;
    catalog = session.catalog();
    transaction = session.transaction();
    before = catalog.schema();
    schema = before;
  }

  /** Nobody else changes what it holds under the claimed names. */
  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public int newStorageId() {
    int id = catalog.newStorageId();
    transaction.raiseCounter(CatalogKeys.lastStorageId(), id);
    newStorageIds.add(id);
    return id;
  }

  /** Creates a database, or changes its default collation. */
  public void putDatabase(String name, Collation collation) {
    schema = schema.withDatabase(name, collation);
    changedDatabases.add(name);
  }

  public void dropDatabase(Database database) {
    database.relations().values().forEach(relation -> changedNames.add(SchemaName.of(relation)));
    database.programs().all().forEach(program -> changedPrograms.add(program.fullName()));
    schema = schema.withoutDatabase(database.name());
    changedDatabases.add(database.name());
  }

  @Override
  public void put(Relation relation) {
    schema = schema.with(relation);
    changedNames.add(SchemaName.of(relation));
  }

  @Override
  public void remove(Relation relation) {
    schema = schema.without(relation);
    changedNames.add(SchemaName.of(relation));
  }

  /** For a trigger, the change must have claimed its table. */
  public void put(Program program) {
    schema = schema.with(program.fullName(), program);
    changedPrograms.add(program.fullName());
  }

  public void remove(Program program) {
    schema = schema.with(program.fullName(), null);
    changedPrograms.add(program.fullName());
  }

  @Override
  public void raiseAutoIncrement(Table table, long last) {
    transaction.raiseCounter(CatalogKeys.autoIncrement(table.clusteredKey().storageId()), last);
    session.state(table).autoIncrement().raiseTo(last);
    opened.add(table.clusteredKey().storageId());
  }

  @Override
  public void openForWriting(Table table) {
    session.keepOwnState(table);
    opened.add(table.clusteredKey().storageId());
    // Once it holds a lock, the transaction reads even the commits that are still waiting for their
    // sync.
    byte[] key = CatalogKeys.statistics(table.clusteredKey().storageId());
    transaction.delete(key, key.length);
  }

  @Override
  public void reserve(List<Index> indexes) {
    indexes.forEach(index -> reserved.add(index.storageId()));
    UnpublishedStorage.note(reserved, catalog.store());
  }

  @Override
  public void admit(Admission admission) {
    session.locks().admit(claim, admission);
  }

  /** Makes the change durable, and then shows it to new statements. */
  @Override
  public void commit() {
    List<Relation> removed = changedIn(before);
    List<Relation> added = changedIn(schema);
    for (String name : changedDatabases) {
      Database database = schema.database(name);
      Records.write(
          CatalogKeys.database(name),
          database == null ? null : Records.toRecord(database),
          transaction);
    }
    removed.forEach(relation -> Records.write(CatalogKeys.relation(relation), null, transaction));
    added.forEach(
        relation -> Records.write(CatalogKeys.relation(relation), recordOf(relation), transaction));
    changedPrograms.forEach(this::write);
    Set<Integer> dropped = storageIdsOf(removed);
    dropped.removeAll(storageIdsOf(added));
    dropped.forEach(id -> dropStorage(id, transaction));
    reserved.forEach(id -> UnpublishedStorage.forget(id, transaction));
    dropPartitions(removed, added);
    Set<Integer> untouched = new HashSet<>(newStorageIds);
    untouched.removeAll(reserved);
    untouched.removeAll(opened);
    // A commit that fails may still survive, so from here on only a restart may drop them.
    reserved.clear();
    if (catalog.peers == null) {
      transaction.commitAndSync();
      publish(removed, added, untouched);
    } else {
      commitAmong(catalog.peers, Iterables.concat(removed, added));
    }
    thinned.forEach(table -> catalog.state(table).countsIncomplete = true);
  }

  private RelationRecord recordOf(Relation relation) {
    RelationRecord record = Records.toRecord(relation);
    return catalog.peers == null
        ? record
        : record.toBuilder().setRevision(ThreadLocalRandom.current().nextLong()).build();
  }

  /**
   * @param untouched new storage to which nothing has been written, and so need not be read
   */
  private void publish(List<Relation> removed, List<Relation> added, Set<Integer> untouched) {
    try (Snapshot snapshot = catalog.store().snapshot();
        Cursor cursor = snapshot.openCursor()) {
      List<Relation> published = Lists.map(added, relation -> stamp(relation, snapshot.version()));
      catalog.publish(
          current -> apply(current, removed, published),
          removed,
          published,
          table ->
              untouched.contains(table.clusteredKey().storageId())
                  ? catalog.newPrivateState(table)
                  : TableState.load(table, catalog.store(), cursor));
    }
  }

  /** Even a commit that fails may have been made, so all nodes read what the store now has. */
  private void commitAmong(Peers peers, Iterable<Relation> relations) {
    Set<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
    changedDatabases.forEach(name -> keys.add(CatalogKeys.database(name)));
    relations.forEach(relation -> keys.add(CatalogKeys.relation(relation)));
    changedPrograms.forEach(name -> keys.add(CatalogKeys.program(name)));
    isUntold = true;
    try {
      transaction.commitAndSync();
    } finally {
      tell(peers, List.copyOf(keys));
    }
  }

  private void tell(Peers peers, List<byte[]> keys) {
    try {
      peers.publish(keys);
    } catch (StoreException e) {
      throw new StoreException(
          StoreException.Reason.OUTCOME_UNKNOWN, "A change of the schema was cut short", e);
    }
    isUntold = false;
  }

  private void dropPartitions(List<Relation> removed, List<Relation> added) {
    for (Table table : Iterables.filter(added, Table.class)) {
      Partitioning now = table.partitioning();
      for (Table old : now == null ? List.<Table>of() : Iterables.filter(removed, Table.class)) {
        if (old.clusteredKey().storageId() == table.clusteredKey().storageId()
            && DroppedPartitions.drop(old, table, transaction)) {
          thinned.add(table);
          if (DroppedPartitions.areReplaced(old, table)) {
            rearranged.addAll(storageIdsOf(List.of(table)));
          }
        }
      }
    }
  }

  private void write(ProgramName name) {
    Program program = schema.program(name);
    Records.write(
        CatalogKeys.program(name),
        program == null ? null : ProgramRecords.toRecord(program),
        transaction);
    if (name.kind() == ProgramKind.EVENT && (program == null || before.program(name) == null)) {
      Records.write(CatalogKeys.lastRun(name), null, transaction);
    }
  }

  private List<Relation> changedIn(Schema version) {
    List<Relation> relations = new ArrayList<>();
    for (SchemaName name : changedNames) {
      Relation relation = version.relation(name);
      if (relation != null) {
        relations.add(relation);
      }
    }
    return relations;
  }

  private static Set<Integer> storageIdsOf(List<Relation> relations) {
    Set<Integer> ids = new HashSet<>();
    for (Relation relation : relations) {
      if (relation instanceof Table table) {
        table.indexes().forEach(index -> ids.add(index.storageId()));
      }
    }
    return ids;
  }

  static void dropStorage(int storageId, Transaction transaction) {
    transaction.dropSpace(storageId);
    for (byte[] key :
        List.of(CatalogKeys.statistics(storageId), CatalogKeys.autoIncrement(storageId))) {
      transaction.delete(key, key.length);
    }
  }

  /** The result is always a new object, so that plans which hold the old one are made again. */
  private Relation stamp(Relation relation, long version) {
    if (!(relation instanceof Table table)) {
      return relation;
    }
    return table.withIndexes(
        Lists.map(
            table.indexes(),
            index ->
                newStorageIds.contains(index.storageId()) || rearranged.contains(index.storageId())
                    ? index.withStorage(index.storageId(), version)
                    : index));
  }

  private Schema apply(Schema current, List<Relation> removed, List<Relation> published) {
    Schema result = current;
    for (String name : changedDatabases) {
      Database database = schema.database(name);
      result = database == null ? result.withoutDatabase(name) : result.with(database);
    }
    for (Relation relation : removed) {
      result = result.database(relation.database()) == null ? result : result.without(relation);
    }
    for (Relation relation : published) {
      result = result.with(relation);
    }
    for (ProgramName name : changedPrograms) {
      result = result.with(name, schema.program(name));
    }
    return result;
  }

  @Override
  public void close() {
    try {
      transaction.rollback();
      session.forgetOwnStates(newStorageIds);
      UnpublishedStorage.drop(reserved, catalog.store());
    } finally {
      // The claim then lasts until this node has left, when the others read the schema again.
      if (!isUntold) {
        session.locks().release(claim);
      }
    }
  }
}
