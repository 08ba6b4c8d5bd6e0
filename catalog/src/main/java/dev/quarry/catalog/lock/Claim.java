package dev.quarry.catalog.lock;

import dev.quarry.catalog.proto.ClaimNotice;
import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.types.Lists;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that one schema change or one LOCK TABLES wants, or has. */
public final class Claim {
  private final List<SchemaName> exclusive;
  private final List<SchemaName> shared;

  /** Whether conflicting claims wait for it. */
  boolean granted;

  /** What a granted claim lets others do under its exclusive names. */
  Admission admission = Admission.NOTHING;

  /** What a granted claim is waiting to go back to, and else the same as {@link #admission}. */
  Admission wanted = Admission.NOTHING;

  /**
   * A claim that has still to be granted.
   *
   * @param exclusive those that nobody else may use
   * @param shared those that nobody else may write
   */
  public Claim(Collection<SchemaName> exclusive, Collection<SchemaName> shared) {
    this.exclusive = List.copyOf(exclusive);
    this.shared = List.copyOf(shared);
  }

  /** The same claim as that of another node, which has still to be granted here. */
  static Claim of(ClaimNotice notice) {
    Claim claim =
        new Claim(
            Lists.map(notice.getExclusiveList(), Claim::toName),
            Lists.map(notice.getSharedList(), Claim::toName));
    claim.admission = Admission.valueOf(notice.getAdmission());
    claim.wanted = claim.admission;
    return claim;
  }

  ClaimNotice.Builder toNotice(Admission admitted) {
    return ClaimNotice.newBuilder()
        .addAllExclusive(Lists.map(exclusive, Claim::toRecord))
        .addAllShared(Lists.map(shared, Claim::toRecord))
        .setAdmission(admitted.name());
  }

  private static SchemaName toName(ClaimNotice.Name name) {
    return new SchemaName(name.getDatabase(), name.hasRelation() ? name.getRelation() : null);
  }

  private static ClaimNotice.Name toRecord(SchemaName name) {
    ClaimNotice.Name.Builder record = ClaimNotice.Name.newBuilder().setDatabase(name.database());
    return (name.relation() == null ? record : record.setRelation(name.relation())).build();
  }

  /** A claim to the same tables, once one has a new name or, given null, is gone. */
  Claim following(SchemaName old, @Nullable SchemaName renamed) {
    UnaryOperator<List<SchemaName>> follow =
        names ->
            names.stream()
                .flatMap(name -> Stream.ofNullable(name.equals(old) ? renamed : name))
                .toList();
    return new Claim(follow.apply(exclusive), follow.apply(shared));
  }

  boolean isEmpty() {
    return exclusive.isEmpty() && shared.isEmpty();
  }

  boolean hasExclusive() {
    return !exclusive.isEmpty();
  }

  /** Whether it keeps others from reading, or from writing, under a name. */
  boolean forbids(SchemaName name, boolean writing) {
    return exclusive.stream().anyMatch(name::overlaps)
        || (writing && shared.stream().anyMatch(name::overlaps));
  }

  /** The same, while it admits that much. */
  boolean forbids(SchemaName name, boolean writing, Admission admitted) {
    return (admitted == Admission.NOTHING || (admitted == Admission.READS && writing))
        && forbids(name, writing);
  }

  /** Whether it has let others in, and so may last long. */
  boolean isAdmitting() {
    return admission != Admission.NOTHING;
  }

  boolean conflictsWith(Claim other) {
    return exclusive.stream().anyMatch(name -> other.forbids(name, true))
        || shared.stream().anyMatch(name -> other.forbids(name, false));
  }
}
