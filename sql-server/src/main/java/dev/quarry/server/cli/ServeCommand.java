package dev.quarry.server.cli;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.Engine;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.protocol.transport.Tls;
import dev.quarry.server.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = "Serve a database to MySQL clients until stopped.",
    showDefaultValues = true)
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ServeCommand implements Runnable {
  private static final int MAX_PORT = 65_535;

  @Spec CommandSpec spec;

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      defaultValue = "quarry-data",
      description = "Where the data is kept.")
  Path directory;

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
      description = "Lets accounts with the FILE privilege load files from this directory.")
  @Nullable Path fileDirectory;

  @Mixin TlsOptions tls;

  @Override
  public void run() {
    tls.check();
    if (fileDirectory != null && !Files.isDirectory(fileDirectory)) {
      throw new CommandFailure("--secure-file-priv must name a directory");
    }
    if (insecure && !address.isLoopbackAddress()) {
      throw new CommandFailure("--insecure is allowed only on a loopback address");
    }
    if (port < 0 || port > MAX_PORT) {
      throw new CommandFailure("--port must be between 0 and " + MAX_PORT);
    }
    if (lowerCaseTableNames != null && lowerCaseTableNames != 0 && lowerCaseTableNames != 1) {
      throw new CommandFailure("--lower-case-table-names must be 0 or 1");
    }
    CompletableFuture<TlsOptions.Prepared> preparation = tls.prepare(directory);
    try (Termination termination = new Termination();
        LocalDatabase database = LocalDatabase.open(directory, lowerCaseTableNames);
        Server server = listen(database.engine(), preparation)) {
      listenOnSocket(server);
      String credentials = "--user=root";
      if (!insecure) {
        Path file = RootPassword.establish(database.engine().accounts(), directory);
        credentials =
            Files.exists(file) ? "--defaults-extra-file=" + quoted(file) : "--user=root --password";
      }
      announce(server.address().getPort(), credentials);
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

  private Server listen(Engine engine, CompletableFuture<TlsOptions.Prepared> preparation) {
    engine.globals().describe(SystemVariable.DATADIR, directory.toAbsolutePath().normalize() + "/");
    if (fileDirectory != null) {
      engine
          .globals()
          .describe(
              SystemVariable.SECURE_FILE_PRIV, fileDirectory.toAbsolutePath().normalize() + "/");
    }
    Tls context = tls.apply(preparation, directory, engine.globals());
    try {
      return new Server(engine, new InetSocketAddress(address, port), context, insecure);
    } catch (IOException e) {
      throw new CommandFailure("cannot listen on " + address.getHostAddress() + ":" + port, e);
    }
  }

  private void announce(int boundPort, String credentials) {
    InetAddress reachable =
        address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Quarry is ready on %s:%d, with its data in %s. To connect:%n",
        address.getHostAddress(), boundPort, directory);
    out.printf(
        "  mysql %s --host=%s --port=%d%n", credentials, reachable.getHostAddress(), boundPort);
    out.flush();
  }

  private static String quoted(Path file) {
    String path = file.toAbsolutePath().normalize().toString();
    return path.matches("[\\w/.:-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }
}
