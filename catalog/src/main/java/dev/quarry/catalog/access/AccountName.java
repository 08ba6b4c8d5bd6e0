package dev.quarry.catalog.access;

import com.google.common.net.InetAddresses;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a user or a role.
 *
 * @param host {@code localhost}, an address, a pattern of one, or an IPv4 network
 */
public record AccountName(String user, String host) implements Comparable<AccountName> {
  public static final AccountName ROOT = new AccountName("root", "%");

  private static final Pattern NETWORK = Pattern.compile("([\\d.]+)/(?:(\\d\\d?)|([\\d.]+))");
  private static final Comparator<AccountName> ORDER =
      Comparator.comparing(AccountName::user)
          .thenComparing(AccountName::host, Wildcards.MOST_SPECIFIC_FIRST);

  public AccountName {
    host = host.toLowerCase(Locale.ROOT);
  }

  /** Whether a client may use it that is known by this name or address. */
  boolean admits(String clientHost) {
    Matcher network = NETWORK.matcher(host);
    if (!network.matches()) {
      return Wildcards.matches(host.isEmpty() ? "%" : host, clientHost);
    }
    long bits = network.group(2) == null ? -1 : Long.parseLong(network.group(2));
    long mask =
        bits < 0
            ? numberOf(network.group(3))
            : bits > 32 ? -1 : 0xFFFF_FFFFL << (32 - bits) & 0xFFFF_FFFFL;
    long client = numberOf(clientHost);
    return mask >= 0 && client >= 0 && (client & mask) == numberOf(network.group(1));
  }

  /** Negative for anything but an IPv4 address. */
  private static long numberOf(String text) {
    InetAddress address = InetAddresses.isInetAddress(text) ? InetAddresses.forString(text) : null;
    return address instanceof Inet4Address ? InetAddresses.toBigInteger(address).longValue() : -1;
  }

  /** A user's accounts are in the order in which they are tried. */
  @Override
  public int compareTo(AccountName other) {
    return ORDER.compare(this, other);
  }

  /** As statements are printed with it. */
  public String toSql() {
    return "`" + user.replace("`", "``") + "`@`" + host.replace("`", "``") + "`";
  }

  /** As messages have it. */
  @Override
  public String toString() {
    return "'" + user + "'@'" + host + "'";
  }
}
