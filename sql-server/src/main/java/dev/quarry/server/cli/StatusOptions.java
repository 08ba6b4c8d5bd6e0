package dev.quarry.server.cli;

import com.google.common.net.InetAddresses;
import dev.quarry.engine.Engine;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.status.StatusServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} for its status port. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class StatusOptions {
  @Option(
      names = "--status-port",
      paramLabel = "N",
      description =
          "Serve /health, /metrics and the status page on this HTTP port; 0 takes a free one.")
  @Nullable Integer port;

  @Option(
      names = "--status-bind",
      paramLabel = "ADDRESS",
      defaultValue = "127.0.0.1",
      description =
          "The address of that port. On any but loopback it speaks HTTPS, unless --skip-ssl is given.")
  InetAddress address;

  void check(boolean insecure) {
    if (port != null) {
      ServeCommand.checkAddress("--status-port", port, address, insecure);
    }
  }

  /** Returns null if there is to be no such port. */
  @Nullable StatusServer listen(
      Engine engine, Path directory, @Nullable Tls tls, boolean insecure) {
    try {
      return port == null
          ? null
          : new StatusServer(
              engine,
              directory,
              new InetSocketAddress(address, port),
              address.isLoopbackAddress() ? null : tls,
              insecure);
    } catch (IOException e) {
      throw new CommandFailure("cannot listen on " + address.getHostAddress() + ":" + port, e);
    }
  }

  String urlOf(StatusServer server, boolean hasTls) {
    return "%s://%s:%d/"
        .formatted(
            hasTls && !address.isLoopbackAddress() ? "https" : "http",
            InetAddresses.toUriString(ServeCommand.reachable(address)),
            server.port());
  }
}
