package dev.quarry.cluster;

import java.util.List;
import java.util.stream.Stream;

/** A class path, whose entries are absolute, and the options of the JVM that runs it. */
public record Jvm(String classPath, List<String> options) {
  Jvm with(String... moreOptions) {
    return new Jvm(classPath, Stream.concat(options.stream(), Stream.of(moreOptions)).toList());
  }
}
