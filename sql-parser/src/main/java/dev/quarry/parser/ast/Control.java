package dev.quarry.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about the connection or its transaction. */
public sealed interface Control extends Statement {
  /** Nothing but comments. */
  record Empty() implements Control {}

  /** USE. */
  record Use(String database) implements Control {}

  /** SET, with its settings in the order written. */
  record SetVariables(List<Setting> settings) implements Control {}

  /**
   * SET TRANSACTION. Without a scope it applies to the next transaction only.
   *
   * @param isolation spelled as {@code transaction_isolation} has it, as in {@code READ-COMMITTED}
   */
  record SetTransaction(VariableScope scope, @Nullable String isolation, @Nullable Boolean readOnly)
      implements Control {}

  /** BEGIN or START TRANSACTION. */
  record Begin(@Nullable Boolean readOnly, boolean consistentSnapshot) implements Control {}

  /** COMMIT, and whether AND CHAIN follows. */
  record Commit(boolean chain) implements Control {}

  /** ROLLBACK, and whether AND CHAIN follows. */
  record Rollback(boolean chain) implements Control {}

  /** SAVEPOINT. */
  record Savepoint(String name) implements Control {}

  /** ROLLBACK TO SAVEPOINT. */
  record RollbackToSavepoint(String name) implements Control {}

  /** RELEASE SAVEPOINT. */
  record ReleaseSavepoint(String name) implements Control {}

  /** KILL [CONNECTION] or KILL QUERY. */
  record Kill(Expr connection, boolean queryOnly) implements Control {}

  /** LOCK TABLES. */
  record LockTables(List<TableLock> locks) implements Control {}

  /** One entry of LOCK TABLES. */
  record TableLock(TableName name, @Nullable String alias, boolean write) {}

  /** UNLOCK TABLES. */
  record UnlockTables() implements Control {}

  /** FLUSH TABLES, of all tables if it names none. */
  record FlushTables(List<TableName> names, boolean withReadLock) implements Control {}

  /** BACKUP TO, and how many backups KEEP leaves in the directory. */
  record Backup(String directory, int keep) implements Control {}

  /** FLUSH PRIVILEGES. */
  record FlushPrivileges() implements Control {}

  /** RESET PERSIST, of all variables if it names none. */
  record ResetPersist(@Nullable String name, boolean ifExists) implements Control {}

  /** One entry of a SET statement. */
  sealed interface Setting {}

  /**
   * Sets a system variable, named in lower case.
   *
   * @param value null for DEFAULT. A bare word, such as ON, arrives as a string literal
   */
  record SystemSetting(VariableScope scope, String name, @Nullable Expr value) implements Setting {}

  /** SET CHARACTER SET, which unlike SET NAMES gives the connection the database's collation. */
  record CharacterSetSetting(@Nullable String characterSet) implements Setting {}

  /** Sets a user variable, named in lower case. */
  record UserSetting(String name, Expr value) implements Setting {}

  /** Sets a variable of a stored program. */
  record LocalSetting(int slot, Expr value) implements Setting {}

  /** SET NAMES or SET CHARACTER SET. The character set is null for DEFAULT. */
  record NamesSetting(@Nullable String characterSet, @Nullable String collation)
      implements Setting {}
}
