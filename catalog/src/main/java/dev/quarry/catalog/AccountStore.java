package dev.quarry.catalog;

import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Accounts;
import dev.quarry.catalog.access.Credential;
import dev.quarry.catalog.access.Grants;
import dev.quarry.catalog.access.Privilege;
import dev.quarry.catalog.access.Target;
import dev.quarry.catalog.proto.AccountRecord;
import dev.quarry.kv.Cursor;
import dev.quarry.kv.Snapshot;
import dev.quarry.kv.Store;
import dev.quarry.kv.StoreException;
import dev.quarry.kv.Transaction;
import dev.quarry.types.ProgramKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the accounts in memory and in the store. A new store has root, whose password is not set.
 */
public final class AccountStore {
  private final Store store;
  private final @Nullable Peers peers;

  /** Unlike this object's monitor, it is never held while waiting for another node. */
  private final Object loading = new Object();

  private volatile Accounts current = Accounts.NONE;

  public AccountStore(Catalog catalog) {
    store = catalog.store();
    peers = catalog.peers;
    if (peers != null) {
      peers.watch(CatalogKeys.ACCOUNTS, keys -> load());
    }
    load();
    if (current.all().isEmpty()) {
      change(
          found ->
              found.all().isEmpty()
                  ? found.with(
                      Account.of(AccountName.ROOT, Credential.UNSET, false).with(Grants.ALL))
                  : found);
    }
  }

  private void load() {
    synchronized (loading) {
      Accounts loaded = Accounts.NONE;
      try (Snapshot snapshot = store.snapshot();
          Cursor cursor = snapshot.openCursor()) {
        for (cursor.seek(CatalogKeys.ACCOUNTS, false); cursor.next(); ) {
          loaded = loaded.with(toAccount(Records.parse(AccountRecord.parser(), cursor.value())));
        }
      }
      current = loaded;
    }
  }

  public Accounts current() {
    return current;
  }

  /**
   * Makes a change durable, and then current on every node. If the function throws, nothing
   * changes.
   */
  public synchronized void change(UnaryOperator<Accounts> change) {
    if (peers == null) {
      replace(current, change.apply(current));
      return;
    }
    try {
      Leases.inTurn(
          store,
          "accounts",
          () -> {
            load();
            Accounts before = current;
            return replace(before, change.apply(before));
          });
    } catch (StoreException mayHaveCommitted) {
      peers.rereadEverywhere(CatalogKeys.ACCOUNTS.low());
      throw mayHaveCommitted;
    }
    peers.announce(List.of(CatalogKeys.ACCOUNTS.low()));
  }

  private Accounts replace(Accounts before, Accounts after) {
    Transaction transaction = store.newTransaction();
    try {
      for (Account account : before.all()) {
        if (after.get(account.name()) == null) {
          Records.write(CatalogKeys.account(account.name()), null, transaction);
        }
      }
      for (Account account : after.all()) {
        if (before.get(account.name()) != account) {
          Records.write(CatalogKeys.account(account.name()), toRecord(account), transaction);
        }
      }
      transaction.commitAndSync();
    } finally {
      transaction.rollback();
    }
    synchronized (loading) {
      current = after;
    }
    return after;
  }

  private static AccountRecord toRecord(Account account) {
    AccountRecord.Builder record =
        AccountRecord.newBuilder()
            .setUser(account.name().user())
            .setHost(account.name().host())
            .setPlugin(account.credential().plugin())
            .setCredential(account.credential().stored())
            .setRequiresTls(account.authentication().requiresTls())
            .setLocked(account.authentication().locked());
    account
        .grants()
        .byTarget()
        .forEach(
            (target, privileges) ->
                record
                    .addGrantsBuilder()
                    .setDatabase(target.database())
                    .setTable(target.table())
                    .setColumn(target.column())
                    .setRoutine(Objects.toString(target.routine(), ""))
                    .addAllPrivileges(privileges.stream().map(Privilege::name).toList()));
    account
        .roles()
        .forEach(
            (role, administers) ->
                record
                    .addRolesBuilder()
                    .setUser(role.user())
                    .setHost(role.host())
                    .setAdministers(administers)
                    .setIsDefault(account.defaultRoles().contains(role)));
    return record.build();
  }

  private Account toAccount(AccountRecord record) {
    Grants grants = Grants.NONE;
    for (AccountRecord.Grant grant : record.getGrantsList()) {
      grants =
          grants.plus(
              new Target(
                  grant.getDatabase(),
                  grant.getTable(),
                  grant.getColumn(),
                  grant.getRoutine().isEmpty() ? null : ProgramKind.valueOf(grant.getRoutine())),
              grant.getPrivilegesList().stream()
                  .map(Privilege::valueOf)
                  .collect(Collectors.toSet()));
    }
    Map<AccountName, Boolean> roles = new HashMap<>();
    Set<AccountName> defaults = new HashSet<>();
    for (AccountRecord.Role role : record.getRolesList()) {
      AccountName name = new AccountName(role.getUser(), role.getHost());
      roles.put(name, role.getAdministers());
      if (role.getIsDefault()) {
        defaults.add(name);
      }
    }
    AccountName name = new AccountName(record.getUser(), record.getHost());
    return new Account(
        name,
        new Account.Authentication(
            credentialOf(name, record), record.getRequiresTls(), record.getLocked()),
        grants,
        roles,
        defaults);
  }

  /** One that is unchanged is kept, since it remembers what lets its clients log in quickly. */
  private Credential credentialOf(AccountName name, AccountRecord record) {
    Account known = current.get(name);
    return known != null
            && known.credential().plugin().equals(record.getPlugin())
            && known.credential().stored().equals(record.getCredential())
        ? known.credential()
        : Credential.restore(record.getPlugin(), record.getCredential());
  }
}
