package dev.quarry.server.cli;

import static dev.quarry.server.cli.Outcome.assertFailsWithOneLine;
import static dev.quarry.server.cli.Outcome.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.embedded.LocalDatabase;
import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.engine.variables.Variables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class SettingsTest {
  private static final String FILE =
      """
      # for the client, which has options of its own
      [client]
      password = not ours

      [mysqld]
      datadir = "/srv/my data # 1"   # a comment
      Port=4100
      skip-ssl
      insecure = off
      bind-address = 127.0.0.2
      ; variables
      max_allowed_packet = 16M
      long-query-time = 0.5
      slow_query_log
      max_connections = 10
      wait_timeout = 20
      sql_mode =
      loose-innodb-log-file-size = 1G
      """;

  @TempDir Path directory;
  private final ServeCommand command = new ServeCommand();

  private Variables apply(String file, Map<String, String> environment, String... flags)
      throws IOException {
    new CommandLine(command).parseArgs(flags);
    Settings settings = new Settings(command.spec, save(file), environment, command.otherFlags);
    try (LocalDatabase database = LocalDatabase.open(directory.resolve("data"))) {
      GlobalVariables globals = database.engine().globals();
      globals.persist(SystemVariable.NET_READ_TIMEOUT, 30L);
      settings.applyTo(database.engine());
      return globals.current();
    }
  }

  private Path save(String text) throws IOException {
    return Files.writeString(directory.resolve("my.cnf"), text);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsAFile(boolean savedOnWindows) throws IOException {
    Variables variables =
        apply(savedOnWindows ? "\uFEFF" + FILE.replace("\n", "\r\n") : FILE, Map.of());
    assertThat(command.directory).hasToString("/srv/my data # 1");
    assertThat(command.port).isEqualTo(4100);
    assertThat(command.address.getHostAddress()).isEqualTo("127.0.0.2");
    assertThat(command.tls.skip).isTrue();
    assertThat(command.insecure).isFalse();
    assertThat(variables.number(SystemVariable.MAX_ALLOWED_PACKET)).isEqualTo(16 << 20);
    assertThat(variables.text(SystemVariable.LONG_QUERY_TIME)).isEqualTo("0.500000");
    assertThat(variables.isOn(SystemVariable.SLOW_QUERY_LOG)).isTrue();
    assertThat(variables.sqlMode()).isEmpty();
  }

  @Test
  void letsTheEnvironmentBeatTheFileAndFlagsBeatBoth() throws IOException {
    Map<String, String> environment =
        Map.of(
            "QUARRY_PORT", "4200",
            "QUARRY_DATA_DIR", "elsewhere",
            "QUARRY_MAX_CONNECTIONS", "11",
            "QUARRY_WAIT_TIMEOUT", "21",
            "QUARRY_MAX_MEMORY", "1g",
            "QUARRY_VERSION", "of another program",
            "QUARRY_STATUS_PORT", "tcp://10.0.0.1:80");
    Variables variables =
        apply(FILE, environment, "--port", "4300", "--wait-timeout=22", "--net_read_timeout=5");
    assertThat(command.port).isEqualTo(4300);
    assertThat(command.directory).hasToString("elsewhere");
    assertThat(command.status.port).isNull();
    assertThat(variables.number(SystemVariable.MAX_CONNECTIONS)).isEqualTo(11);
    assertThat(variables.number(SystemVariable.WAIT_TIMEOUT)).isEqualTo(22);
    assertThat(variables.number(SystemVariable.QUARRY_MAX_MEMORY)).isEqualTo(1 << 30);
    assertThat(variables.number(SystemVariable.NET_READ_TIMEOUT)).as("persisted").isEqualTo(30);
  }

  @Test
  void namesTheLineOfABadSetting() throws IOException {
    for (String line :
        List.of(
            "prot = 1",
            "port = many",
            "skip-ssl = maybe",
            "max_connections = many",
            "log_bin",
            "two words",
            "!include other.cnf")) {
      assertFailsWithOneLine(
          run("serve", "--config", save("[quarry]\n" + line).toString()), "my.cnf, line 2: ");
    }
    assertFailsWithOneLine(run("serve", "--prot=1"), "there is no setting prot");
    Path wide = Files.writeString(directory.resolve("wide.cnf"), FILE, StandardCharsets.UTF_16);
    assertFailsWithOneLine(run("serve", "--config", wide.toString()), "not saved as UTF-8");
  }

  @Test
  void manualListsEveryOption() throws IOException {
    String manual = Files.readString(Path.of("../docs/operations.md"));
    for (OptionSpec option : new CommandLine(command).getCommandSpec().options()) {
      assertThat(manual).contains("`" + option.names()[0].substring(2) + "`");
    }
  }

  @Test
  void rotatesTheLogAndKeepsEachEntryOnALine() throws IOException {
    Path logs = directory.resolve("100% logs");
    new CommandLine(command).parseArgs("--log-dir", logs.toString(), "--log-file-size", "1");
    command.log.apply();
    try {
      for (int i = 0; i < 12; i++) {
        Logger.getLogger("test").info("x".repeat(1 << 20));
      }
      Logger.getLogger("test").warning("sql=SELECT '{0} é\r\nforged'");
    } finally {
      command.log.directory = null;
      command.log.apply();
    }
    assertThat(logs.toFile().list()).hasSize(10);
    assertThat(Files.readAllLines(logs.resolve("quarry-0.log")))
        .singleElement()
        .asString()
        .endsWith("Z WARNING sql=SELECT '{0} é forged'");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void takesNoEmptyNameForTheDirectoryOfFiles() throws IOException {
    String data = "--data-dir=" + directory.resolve("data");
    assertFailsWithOneLine(run("serve", data, "--secure-file-priv="), "must name a directory");
    assertFailsWithOneLine(
        run("serve", data, "--config", save("secure_file_priv = \"\"").toString()),
        "must name a directory");
  }
}
