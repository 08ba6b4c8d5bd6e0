package dev.quarry.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.kv.StoreException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code quarry.jar}. */
@Command(
    name = "quarry",
    description = "A MySQL-compatible database for transactions and reports on the same data.",
    footer = "%nTo try a cluster on this machine, see quarry cluster --help.",
    subcommands = {ServeCommand.class, SqlCommand.class, RestoreCommand.class})
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    // By default Netty records a stack trace for a share of all buffers, to find leaks.
    System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
    System.exit(
        commandLine()
            .setOut(new PrintWriter(System.out, false, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
            .execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::report);
  }

  /** What the user can put right gets one line. Only a bug gets a stack trace. */
  private static int report(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof CommandFailure || failure instanceof StoreException)) {
      throw failure;
    }
    command.getErr().println("quarry: " + failure.getMessage());
    return CommandLine.ExitCode.SOFTWARE;
  }
}
