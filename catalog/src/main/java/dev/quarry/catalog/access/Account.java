package dev.quarry.catalog.access;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A user or a role. A role is an account that starts out locked.
 *
 * @param roles those granted to it, each with whether it may grant that role to others
 */
public record Account(
    AccountName name,
    Authentication authentication,
    Grants grants,
    Map<AccountName, Boolean> roles,
    Set<AccountName> defaultRoles) {

  /** What it takes to log in. */
  public record Authentication(Credential credential, boolean requiresTls, boolean locked) {}

  public Account {
    roles = ImmutableSortedMap.copyOf(roles);
    defaultRoles = ImmutableSortedSet.copyOf(defaultRoles);
  }

  public static Account of(AccountName name, Credential credential, boolean locked) {
    return new Account(
        name, new Authentication(credential, false, locked), Grants.NONE, Map.of(), Set.of());
  }

  public Credential credential() {
    return authentication.credential;
  }

  public Account withName(AccountName newName) {
    return new Account(newName, authentication, grants, roles, defaultRoles);
  }

  public Account with(Authentication changed) {
    return new Account(name, changed, grants, roles, defaultRoles);
  }

  public Account with(Credential changed) {
    return with(new Authentication(changed, authentication.requiresTls, authentication.locked));
  }

  public Account with(Grants changed) {
    return new Account(name, authentication, changed, roles, defaultRoles);
  }

  public Account withDefaultRoles(Set<AccountName> changed) {
    return new Account(name, authentication, grants, roles, changed);
  }

  public Account withRole(AccountName role, boolean administers) {
    Map<AccountName, Boolean> changed = new HashMap<>(roles);
    changed.merge(role, administers, Boolean::logicalOr);
    return new Account(name, authentication, grants, changed, defaultRoles);
  }

  public Account withoutRole(AccountName role) {
    Map<AccountName, Boolean> changed = new HashMap<>(roles);
    Set<AccountName> defaults = new HashSet<>(defaultRoles);
    changed.remove(role);
    defaults.remove(role);
    return new Account(name, authentication, grants, changed, defaults);
  }
}
