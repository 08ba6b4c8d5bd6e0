package dev.quarry.protocol;

import dev.quarry.types.text.Collation;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * What a client asked for when it logged in.
 *
 * @param collation null if Quarry does not have it
 * @param countsFoundRows whether an UPDATE reports the rows that it matched, changed or not
 * @param interactive whether {@code interactive_timeout} is to end it
 * @param tls the connection's TLS session, if it has one
 */
public record Login(
    String user,
    @Nullable String database,
    @Nullable Collation collation,
    boolean countsFoundRows,
    boolean interactive,
    @Nullable SSLSession tls) {}
