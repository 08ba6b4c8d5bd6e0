package dev.quarry.server.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import dev.quarry.catalog.access.Account;
import dev.quarry.engine.Client;
import dev.quarry.engine.Engine;
import dev.quarry.engine.Session;
import dev.quarry.protocol.Peer;
import dev.quarry.server.Claimant;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The sender of one request, who logs in by HTTP's Basic scheme under the database's own rules. */
final class WebClient implements Client {
  private static final Pattern BASIC = Pattern.compile("(?i)Basic +([a-z0-9+/]+=*)");
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?");

  private final HttpExchange exchange;
  private final Peer peer;

  WebClient(HttpExchange exchange) {
    this.exchange = exchange;
    peer = new Peer(exchange.getRemoteAddress(), () -> {});
  }

  /** The caller closes the session. */
  Session logIn(Engine engine, boolean insecure) {
    if (!peer.isLocal() && !isSecure()) {
      throw new Refusal(
          HttpURLConnection.HTTP_FORBIDDEN,
          "Without TLS, this page is only for the server's own machine.");
    }
    List<String> given = userAndPassword();
    // Any web site can give a name of its own the loopback address, and so reach this port.
    boolean open = insecure && LOOPBACK_HOST.matcher(header("Host")).matches();
    Claimant claimant = Claimant.of(engine, given.get(0), peer, open);
    Account account = claimant.account();
    if (!claimant.credential().matchesAgain(given.get(1)) || account == null) {
      throw challenge("Log in with an account of the database.");
    }
    Session session = engine.openSession(this);
    try {
      session.keepOutOfStatistics();
      session.logIn(account, Collation.UTF8MB4_0900_AI_CI, false);
      return session;
    } catch (SqlException refused) {
      session.close();
      throw challenge(String.valueOf(refused.getMessage()));
    }
  }

  private List<String> userAndPassword() {
    Matcher basic = BASIC.matcher(header("Authorization"));
    if (basic.matches() && BaseEncoding.base64().canDecode(basic.group(1))) {
      String pair = new String(BaseEncoding.base64().decode(basic.group(1)), UTF_8);
      if (pair.contains(":")) {
        return Splitter.on(':').limit(2).splitToList(pair);
      }
    }
    throw challenge("Log in with an account of the database.");
  }

  private String header(String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  private Refusal challenge(String message) {
    exchange
        .getResponseHeaders()
        .set("WWW-Authenticate", "Basic realm=\"Quarry\", charset=\"UTF-8\"");
    return new Refusal(HttpURLConnection.HTTP_UNAUTHORIZED, message);
  }

  @Override
  public String host() {
    return peer.host();
  }

  @Override
  public @Nullable SSLSession tls() {
    return exchange instanceof HttpsExchange secured ? secured.getSSLSession() : null;
  }

  @Override
  public boolean isSecure() {
    return tls() != null;
  }

  @Override
  public boolean countsFoundRows() {
    return false;
  }

  @Override
  public InputStream openFile(String path) {
    throw new SqlException(ErrorCode.LOCAL_FILES_DISABLED);
  }

  /** The session ends with its request. */
  @Override
  public void disconnect() {}
}
