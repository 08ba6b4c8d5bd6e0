package dev.quarry.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * Runs the main class that is its first argument until standard input ends. That is a pipe from the
 * launcher, so no server outlives a launcher that was killed.
 */
public final class Tethered {
  private Tethered() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    Thread watcher = new Thread(Tethered::haltAtEndOfInput, "tether");
    watcher.setDaemon(true);
    watcher.start();
    Class.forName(arguments[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
  }

  private static void haltAtEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe means the same.
    }
    Runtime.getRuntime().halt(1);
  }
}
