package dev.quarry.cluster;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * How to start one of the cluster's processes.
 *
 * @param readyText it serves once it has logged any of these
 */
record Program(
    String name, Jvm jvm, String mainClass, List<String> arguments, List<String> readyText) {

  /** Ctrl-C reaches all processes at once. Only the launcher may act, and stop them in order. */
  private static final List<String> DEAF_TO_CTRL_C =
      List.of("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh");

  List<String> command() {
    List<String> command = new ArrayList<>(DEAF_TO_CTRL_C);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvm.options());
    command.addAll(List.of("-cp", jvm.classPath() + ":" + tether()));
    command.addAll(List.of(Tethered.class.getName(), mainClass));
    command.addAll(arguments);
    return command;
  }

  private static Path tether() {
    try {
      return Path.of(Tethered.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
