package dev.quarry.catalog.access;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** All accounts at one moment. */
public final class Accounts {
  public static final Accounts NONE = new Accounts(TreePMap.empty());

  private final PSortedMap<AccountName, Account> byName;

  /** The rights of the definers of views and programs. */
  private final Map<AccountName, Rights> defaultRights = new ConcurrentHashMap<>();

  private Accounts(PSortedMap<AccountName, Account> byName) {
    this.byName = byName;
  }

  public Collection<Account> all() {
    return byName.values();
  }

  public @Nullable Account get(AccountName name) {
    return byName.get(name);
  }

  public Accounts with(Account account) {
    return new Accounts(byName.plus(account.name(), account));
  }

  public Accounts without(AccountName name) {
    return new Accounts(byName.minus(name));
  }

  /** The account that a user gets on a host that goes by any of these names. */
  public @Nullable Account match(String user, List<String> hostNames) {
    return all().stream()
        .filter(
            account ->
                account.name().user().equals(user)
                    && hostNames.stream().anyMatch(account.name()::admits))
        .findFirst()
        .orElse(null);
  }

  /** The roles, with those granted to them, and so on. */
  public List<Account> withTheirRoles(Collection<AccountName> roles) {
    Map<AccountName, Account> found = new LinkedHashMap<>();
    for (Deque<AccountName> left = new ArrayDeque<>(roles); !left.isEmpty(); ) {
      Account role = get(left.remove());
      if (role != null && found.putIfAbsent(role.name(), role) == null) {
        left.addAll(role.roles().keySet());
      }
    }
    return List.copyOf(found.values());
  }

  /** An account that is gone has no rights, and a role counts only while it is granted. */
  public Rights rightsOf(AccountName name, Set<AccountName> activeRoles) {
    Account account = get(name);
    if (account == null) {
      return new Rights(Grants.NONE, Set.of(), Set.of());
    }
    Set<AccountName> active = new TreeSet<>(activeRoles);
    active.retainAll(account.roles().keySet());
    Grants grants = Grants.NONE;
    Set<AccountName> administered = new HashSet<>();
    for (Account each :
        Stream.concat(Stream.of(account), withTheirRoles(active).stream()).toList()) {
      grants = grants.plus(each.grants());
      each.roles().keySet().stream()
          .filter(role -> each.roles().getOrDefault(role, false))
          .forEach(administered::add);
    }
    return new Rights(grants, active, administered);
  }

  /**
   * The account of that name, or else the one that its user would get on its host: a dump's {@code
   * root@localhost} is {@code root@%} here.
   */
  public @Nullable Account definer(AccountName name) {
    Account exact = get(name);
    return exact != null ? exact : match(name.user(), List.of(name.host()));
  }

  /** What a view or a program of that definer may do. */
  public Rights rightsOfDefiner(AccountName name) {
    return defaultRights.computeIfAbsent(
        name,
        unused -> {
          Account account = definer(name);
          if (account == null) {
            throw new SqlException(ErrorCode.NO_SUCH_DEFINER, name.user(), name.host());
          }
          return rightsOf(account.name(), account.defaultRoles());
        });
  }
}
