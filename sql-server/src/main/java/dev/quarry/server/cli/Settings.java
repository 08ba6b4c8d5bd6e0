package dev.quarry.server.cli;

import dev.quarry.engine.Engine;
import dev.quarry.engine.variables.GlobalVariables;
import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.types.error.SqlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Gathers the settings of {@code serve}: a file's, then the environment's, then the flags, each
 * winning over the one before. A setting is an option of the command or a global system variable.
 */
final class Settings {
  private static final String PREFIX = "QUARRY_";
  private static final String LOOSE = "loose-";
  private static final Pattern FLAG = Pattern.compile("(?s)--([\\w-]+)(?:=(.*))?");

  private final CommandSpec command;

  /** In the order given, since a character set changes its collation. */
  private final List<Assignment> assignments = new ArrayList<>();

  private record Assignment(Setting setting, SystemVariable variable, @Nullable Object value) {}

  /** Sets the command's options that no flag has set, and checks all variables. */
  Settings(
      CommandSpec command,
      @Nullable Path file,
      Map<String, String> environment,
      List<String> otherFlags) {
    this.command = command;
    String named = environment.get(PREFIX + "CONFIG");
    Path chosen = file != null || named == null ? file : Path.of(named);
    if (chosen != null) {
      OptionFile.read(chosen).forEach(this::require);
    }
    new TreeMap<>(environment).forEach(this::offerFromEnvironment);
    for (String text : otherFlags) {
      Matcher flag = FLAG.matcher(text);
      if (!flag.matches()) {
        throw new CommandFailure(text + ": expected --name=value");
      }
      require(
          new Setting(
              flag.group(1),
              Objects.requireNonNullElse(flag.group(2), "ON"),
              "--" + flag.group(1)));
    }
  }

  /** Names that are no setting are passed over: the environment is shared with other programs. */
  private void offerFromEnvironment(String name, String value) {
    // Kubernetes sets QUARRY_PORT to such an address wherever a service is called quarry.
    if (name.startsWith(PREFIX) && !value.startsWith("tcp://")) {
      Setting setting = new Setting(name.substring(PREFIX.length()), value, name);
      if (command.findOption("--" + setting.name()) != null || isSettable(setting.name())) {
        require(setting);
      } else if (isSettable(name)) {
        require(new Setting(name, value, name));
      }
    }
  }

  private static boolean isSettable(String name) {
    SystemVariable variable = variableOf(name);
    return variable != null && !variable.isFixed();
  }

  private static @Nullable SystemVariable variableOf(String name) {
    SystemVariable variable = SystemVariable.find(name.replace('-', '_'));
    return variable == null || variable.isOfSession() ? null : variable;
  }

  private void require(Setting given) {
    boolean loose = given.name().startsWith(LOOSE);
    Setting setting =
        loose
            ? new Setting(given.name().substring(LOOSE.length()), given.value(), given.origin())
            : given;
    OptionSpec option = command.findOption("--" + setting.name());
    SystemVariable variable = variableOf(setting.name());
    if (option != null) {
      setOption(option, setting);
    } else if (variable != null) {
      setVariable(variable, setting);
    } else if (!loose) {
      throw setting.failure("there is no setting " + setting.name());
    }
  }

  private void setOption(OptionSpec option, Setting setting) {
    if (!command.commandLine().getParseResult().hasMatchedOption(option)) {
      option.setValue(option.type() == boolean.class ? isOn(setting) : converted(setting));
    }
  }

  private static boolean isOn(Setting setting) {
    return switch (setting.value().toUpperCase(Locale.ROOT)) {
      case "1", "ON", "TRUE" -> true;
      case "0", "OFF", "FALSE" -> false;
      default -> throw setting.failure(setting.name() + " must be ON or OFF");
    };
  }

  /** Has picocli read the value as it would that of a flag. */
  private static Object converted(Setting setting) {
    String flag = "--" + setting.name();
    try {
      return new CommandLine(new ServeCommand())
          .parseArgs(flag + "=" + setting.value())
          .matchedOption(flag)
          .getValue();
    } catch (ParameterException e) {
      throw setting.failure(e.getMessage());
    }
  }

  private void setVariable(SystemVariable variable, Setting setting) {
    try {
      assignments.add(new Assignment(setting, variable, variable.accept(setting.value())));
    } catch (SqlException e) {
      throw setting.failure(e.getMessage());
    }
  }

  void applyTo(Engine engine) {
    GlobalVariables globals = engine.globals();
    for (Assignment each : assignments) {
      try {
        engine.checkSupported(each.variable, each.value);
      } catch (SqlException e) {
        throw each.setting.failure(e.getMessage());
      }
      // As in MySQL, SET PERSIST has the last word.
      if (!globals.persisted().containsKey(each.variable.sqlName())) {
        globals.change(variables -> variables.with(each.variable, each.value));
      }
    }
  }
}
