package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.Certificates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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

  /**
   * What TLS needs, with nothing written yet.
   *
   * @param made the certificate, if it is new
   */
  record Prepared(@Nullable Tls context, Certificates.@Nullable Pair made) {}

  /** Takes as long as opening the database, and so is done beside that. */
  CompletableFuture<Prepared> prepare(Path directory) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            if (skip) {
              return new Prepared(null, null);
            } else if (certificate != null || Files.exists(chain(directory))) {
              return new Prepared(new Tls(chain(directory), chainKey(directory)), null);
            }
            Certificates.Pair made = Certificates.selfSigned();
            return new Prepared(
                new Tls(made.certificate().getBytes(UTF_8), made.key().getBytes(UTF_8)), made);
          } catch (IOException e) {
            throw failure(e);
          }
        });
  }

  /** For the process that holds the data directory. Returns null if there is to be no TLS. */
  @Nullable Tls apply(
      CompletableFuture<Prepared> preparation, Path directory, GlobalVariables globals) {
    if (required) {
      globals.describe(SystemVariable.REQUIRE_SECURE_TRANSPORT, 1L);
    }
    if (!skip) {
      globals.describe(SystemVariable.SSL_CERT, chain(directory).toString());
    }
    try {
      Prepared prepared = preparation.join();
      if (prepared.made != null) {
        SecretFiles.write(chainKey(directory), prepared.made.key());
        SecretFiles.write(chain(directory), prepared.made.certificate());
      }
      return prepared.context;
    } catch (CompletionException e) {
      throw e.getCause() instanceof CommandFailure known ? known : e;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Path chain(Path directory) {
    return Objects.requireNonNullElse(certificate, directory.resolve("server-cert.pem"));
  }

  private Path chainKey(Path directory) {
    return Objects.requireNonNullElse(key, directory.resolve("server-key.pem"));
  }

  private static CommandFailure failure(IOException cause) {
    return new CommandFailure("cannot set up TLS", cause);
  }
}
