package dev.quarry.server;

import com.google.common.net.InetAddresses;
import dev.quarry.catalog.access.Account;
import dev.quarry.catalog.access.AccountName;
import dev.quarry.catalog.access.Credential;
import dev.quarry.engine.Engine;
import dev.quarry.protocol.Peer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whom a client says it is.
 *
 * @param account null if there is no such account
 * @param credential what its password must match
 */
public record Claimant(@Nullable Account account, Credential credential) {
  /** With {@code insecure}, root has no password. */
  public static Claimant of(Engine engine, String user, Peer peer, boolean insecure) {
    Account account = engine.accounts().current().match(user, namesOf(peer));
    if (account == null) {
      // A quicker refusal than that of a wrong password would tell which users exist.
      return new Claimant(null, Credential.DECOY);
    }
    boolean open = insecure && user.equals(AccountName.ROOT.user());
    return new Claimant(account, open ? Credential.EMPTY : account.credential());
  }

  /** The names by which an account's host may match a client. */
  private static List<String> namesOf(Peer peer) {
    return peer.address() == null
        ? List.of(peer.host())
        : List.of(peer.host(), InetAddresses.toAddrString(peer.address().getAddress()));
  }
}
