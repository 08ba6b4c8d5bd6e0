package dev.quarry.catalog.access;

import dev.quarry.catalog.schema.View;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a statement must be allowed.
 *
 * @param anyOf it takes one of these
 * @param command what the error says is denied
 * @param target for a table, a privilege on any of its columns will do
 * @param within the view whose query has the need, or null if the statement itself has
 * @param definer whose rights count, or null for those of the session
 */
public record Need(
    Set<Privilege> anyOf,
    String command,
    Target target,
    @Nullable View within,
    @Nullable AccountName definer) {

  /** What lets a user know of a table. */
  public static final Set<Privilege> ANY_ON_TABLE =
      Collections.unmodifiableSet(Privilege.allAt(Target.Level.TABLE));

  /** Leaves out the privileges, since hashing a set is slow and a target has few needs. */
  @Override
  public int hashCode() {
    return target.table().hashCode() * 31 + target.column().hashCode();
  }

  public static Need of(Privilege privilege, Target target) {
    return new Need(Set.of(privilege), privilege.sqlName(), target, null, null);
  }

  public static Need onServer(Privilege... anyOf) {
    String names = Stream.of(anyOf).map(Privilege::sqlName).collect(Collectors.joining(" or "));
    return new Need(Set.of(anyOf), names, Target.SERVER, null, null);
  }
}
