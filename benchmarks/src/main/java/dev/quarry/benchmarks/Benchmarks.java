package dev.quarry.benchmarks;

import dev.quarry.benchmarks.application.OrderBenchmark;
import dev.quarry.benchmarks.application.TicketBenchmark;
import dev.quarry.benchmarks.cluster.ClusterBenchmark;
import dev.quarry.benchmarks.contention.HotRowBenchmark;
import dev.quarry.benchmarks.contention.JobQueueBenchmark;
import dev.quarry.benchmarks.dump.DumpBenchmark;
import dev.quarry.benchmarks.embedded.EmbeddedBenchmark;
import dev.quarry.benchmarks.files.FileBenchmark;
import dev.quarry.benchmarks.functions.FunctionBenchmark;
import dev.quarry.benchmarks.programs.ProgramBenchmark;
import dev.quarry.benchmarks.reports.EventBenchmark;
import dev.quarry.benchmarks.reports.StarBenchmark;
import dev.quarry.benchmarks.search.SearchBenchmark;
import dev.quarry.benchmarks.sysbench.MonitoringBenchmark;
import dev.quarry.benchmarks.sysbench.SteadyBenchmark;
import dev.quarry.benchmarks.sysbench.SysbenchBenchmark;
import dev.quarry.benchmarks.tpch.SchemaBenchmark;
import dev.quarry.benchmarks.tpch.TpchBenchmark;
import dev.quarry.benchmarks.wide.WideBenchmark;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "Measures Quarry beside its peers, on this machine.",
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      TpchBenchmark.class,
      StarBenchmark.class,
      EventBenchmark.class,
      SchemaBenchmark.class,
      WideBenchmark.class,
      FunctionBenchmark.class,
      DumpBenchmark.class,
      ProgramBenchmark.class,
      FileBenchmark.class,
      SearchBenchmark.class,
      SysbenchBenchmark.class,
      SteadyBenchmark.class,
      OrderBenchmark.class,
      TicketBenchmark.class,
      MonitoringBenchmark.class,
      EmbeddedBenchmark.class,
      ClusterBenchmark.class,
      HotRowBenchmark.class,
      JobQueueBenchmark.class
    })
public final class Benchmarks {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Benchmarks() {}

  public static void main(String[] arguments) {
    // After Ctrl-C, no server stays behind.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }
}
