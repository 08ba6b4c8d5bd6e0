package dev.quarry.server.cli;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Engine;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.Server;
import dev.quarry.server.status.StatusServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(
    name = "serve",
    description = "Serve a database to MySQL clients until stopped.",
    footer =
        "%nAny global variable may be given as --name=value. Each setting may also come from the file of --config, or from the environment, as in QUARRY_DATA_DIR.",
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ServeCommand implements Runnable {
  private static final int MAX_PORT = 65_535;

  @Spec CommandSpec spec;

  @Option(
      names = {"--config", "--defaults-file"},
      paramLabel = "FILE",
      description = "A file of settings, in the style of my.cnf.")
  @Nullable Path config;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      defaultValue = "quarry-data",
      description = "Where the data is kept. With --store, only this node's own files.")
  Path directory;

  @Option(
      names = "--store",
      paramLabel = "URL",
      description =
          "Join a cluster, and keep the data in its store: hbase://ZOOKEEPER_QUORUM/NAME.")
  @Nullable String store;

  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "4000",
      description = "The TCP port; 0 takes a free one.")
  int port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      defaultValue = "127.0.0.1",
      description = "The address to listen on.")
  InetAddress address;

  @Option(
      names = "--insecure",
      description = "Let root in with no password. Only on a loopback address.")
  boolean insecure;

  @Option(
      names = "--lower-case-table-names",
      paramLabel = "0|1",
      showDefaultValue = Visibility.NEVER,
      description =
          "1 ignores case in the names of databases and tables. A new data directory keeps the choice for good; the default is 0.")
  @Nullable Integer lowerCaseTableNames;

  @Option(
      names = "--socket",
      paramLabel = "FILE",
      description =
          "The Unix socket. The default is quarry.sock in the data directory, if that can be made.")
  @Nullable Path socket;

  @Option(
      names = "--secure-file-priv",
      paramLabel = "DIR",
      description = "The directory in which statements may read and write files and backups.")
  @Nullable Path fileDirectory;

  @Mixin TlsOptions tls;
  @Mixin StatusOptions status;
  @Mixin LogOptions log;

  /** The flags that may be system variables. */
  @Unmatched List<String> otherFlags = new ArrayList<>();

  @Override
  public void run() {
    Settings settings = new Settings(spec, config, System.getenv(), otherFlags);
    check();
    log.apply();
    CompletableFuture<TlsOptions.Prepared> preparation = tls.prepare(directory);
    try (Termination termination = new Termination()) {
      Consumer<Engine> serving =
          engine -> {
            settings.applyTo(engine);
            serve(engine, tls.apply(preparation, directory, engine.globals()), termination);
          };
      if (store == null) {
        SharedDatabase.checkIsNoNode(directory);
        try (LocalDatabase database = LocalDatabase.open(directory, lowerCaseTableNames)) {
          serving.accept(database.engine());
        }
      } else {
        try (SharedDatabase database = new SharedDatabase(store, directory, lowerCaseTableNames)) {
          serving.accept(database.engine());
        }
      }
    }
  }

  private void check() {
    tls.check();
    checkAddress("--port", port, address, insecure);
    status.check(insecure);
    // MySQL's word for no directory.
    if (Path.of("NULL").equals(fileDirectory)) {
      fileDirectory = null;
    }
    // An empty name would be the working directory, where the data and root's password may lie.
    if (fileDirectory != null
        && (fileDirectory.toString().isEmpty() || !Files.isDirectory(fileDirectory))) {
      throw new CommandFailure("--secure-file-priv must name a directory");
    }
    if (lowerCaseTableNames != null && lowerCaseTableNames != 0 && lowerCaseTableNames != 1) {
      throw new CommandFailure("--lower-case-table-names must be 0 or 1");
    }
  }

  static void checkAddress(String option, int port, InetAddress address, boolean insecure) {
    if (insecure && !address.isLoopbackAddress()) {
      throw new CommandFailure("--insecure is allowed only on a loopback address");
    }
    if (port < 0 || port > MAX_PORT) {
      throw new CommandFailure(option + " must be between 0 and " + MAX_PORT);
    }
  }

  private void serve(Engine engine, @Nullable Tls context, Termination termination) {
    try (Server server = listen(engine, context);
        StatusServer statusServer = status.listen(engine, directory, context, insecure)) {
      listenOnSocket(server);
      String credentials = "--user=root";
      if (!insecure) {
        Path file = RootPassword.establish(engine.accounts(), directory);
        credentials =
            Files.exists(file) ? "--defaults-extra-file=" + quoted(file) : "--user=root --password";
      }
      announce(
          server.address().getPort(),
          credentials,
          statusServer == null ? null : status.urlOf(statusServer, context != null));
      termination.await();
    }
  }

  private void listenOnSocket(Server server) {
    try {
      server.listenOn(socket != null ? socket : directory.resolve("quarry.sock"));
    } catch (IOException e) {
      // The default may fail for no fault of the user's: such a path has a limit of about 100
      // bytes.
      if (socket != null) {
        throw new CommandFailure("cannot listen on " + socket, e);
      }
    }
  }

  private Server listen(Engine engine, @Nullable Tls context) {
    engine.globals().describe(SystemVariable.DATADIR, directory.toAbsolutePath().normalize() + "/");
    if (fileDirectory != null) {
      engine
          .globals()
          .describe(
              SystemVariable.SECURE_FILE_PRIV, fileDirectory.toAbsolutePath().normalize() + "/");
    }

    try {
      return new Server(engine, new InetSocketAddress(address, port), context, insecure);
    } catch (IOException e) {
      throw new CommandFailure("cannot listen on " + address.getHostAddress() + ":" + port, e);
    }
  }

  static InetAddress reachable(InetAddress bound) {
    return bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
  }

  private void announce(int boundPort, String credentials, @Nullable String statusUrl) {
    if (log.directory != null) {
      LoggerFactory.getLogger(ServeCommand.class)
          .info("Started on port {}, with the data in {}", boundPort, dataPlace());
    }
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Quarry is ready on %s:%d, with its data in %s. To connect:%n",
        address.getHostAddress(), boundPort, dataPlace());
    out.printf(
        "  mysql %s --host=%s --port=%d%n",
        credentials, reachable(address).getHostAddress(), boundPort);
    if (statusUrl != null) {
      out.println("The status page is " + statusUrl);
    }
    out.flush();
  }

  private String dataPlace() {
    return store == null ? directory.toString() : store;
  }

  private static String quoted(Path file) {
    String path = file.toAbsolutePath().normalize().toString();
    return path.matches("[\\w/.:-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }
}
