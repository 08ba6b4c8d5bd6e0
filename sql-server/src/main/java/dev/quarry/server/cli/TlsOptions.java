package dev.quarry.server.cli;

import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} that say which certificate it shows. */
final class TlsOptions {
  @Option(
      names = "--ssl-cert",
      paramLabel = "FILE",
      description = "A certificate chain in PEM. The default is one that the first start makes.")
  @Nullable Path certificate;

  @Option(
      names = "--ssl-key",
      paramLabel = "FILE",
      description = "The certificate's key in PEM, not encrypted.")
  @Nullable Path key;

  @Option(names = "--skip-ssl", description = "Offer no TLS.")
  boolean skip;

  @Option(
      names = "--require-secure-transport",
      description = "Refuse clients that use neither TLS nor the Unix socket.")
  boolean required;

  void check() {
    if ((certificate == null) != (key == null)) {
      throw new CommandFailure("--ssl-cert and --ssl-key go together");
    } else if (skip && (certificate != null || required)) {
      throw new CommandFailure("--skip-ssl goes with no other option about TLS");
    }
  }

  /** Returns null if there is to be no TLS. */
  @Nullable Tls apply(Path directory, GlobalVariables globals) {
    if (required) {
      globals.describe(SystemVariable.REQUIRE_SECURE_TRANSPORT, 1L);
    }
    Path chain = Objects.requireNonNullElse(certificate, directory.resolve("server-cert.pem"));
    Path chainKey = Objects.requireNonNullElse(key, directory.resolve("server-key.pem"));
    try {
      if (skip) {
        return null;
      } else if (certificate == null && !Files.exists(chain)) {
        Certificates.Pair made = Certificates.selfSigned();
        SecretFiles.write(chainKey, made.key());
        SecretFiles.write(chain, made.certificate());
      }
      globals.describe(SystemVariable.SSL_CERT, chain.toString());
      return new Tls(chain, chainKey);
    } catch (IOException e) {
      throw new CommandFailure("cannot set up TLS", e);
    }
  }
}
