package dev.quarry.protocol;

import dev.quarry.types.text.Collation;
import org.jspecify.annotations.Nullable;

/**
 * What a client asked for in its handshake.
 *
 * @param collation null if Quarry does not have it
 * @param countsFoundRows whether an UPDATE reports the rows that it matched, changed or not
 */
public record Login(
    String user,
    @Nullable String database,
    @Nullable Collation collation,
    boolean countsFoundRows) {}
