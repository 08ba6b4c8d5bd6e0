package dev.quarry.tests;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts Java programs that see this test's classes. */
public final class Jvm {
  private Jvm() {}

  /** Takes the JVM's options, the main class and its arguments. */
  public static ProcessBuilder of(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }
}
