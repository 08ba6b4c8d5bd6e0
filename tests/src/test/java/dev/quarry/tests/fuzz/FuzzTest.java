package dev.quarry.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quarry.protocol.PacketFuzzTarget;
import dev.quarry.tests.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs Jazzer on each target, in a JVM of its own: for a fixed number of inputs, or for {@code
 * -Dfuzz.seconds}. It leaves its log, and an input that fails, in {@code target/fuzz}.
 */
class FuzzTest {
  private static final int BRIEF_RUNS = 10_000;

  /** These watch libraries that neither parser uses, and take many seconds to set up. */
  private static final String UNUSED_DETECTORS =
      Stream.of(
"""
ClojureLangHooks Deserialization ExpressionLanguageInjection FilePathTraversal LdapInjection NamingContextLookup
OsCommandInjection ReflectiveCall RegexRoadblocks ScriptEngineInjection ServerSideRequestForgery SqlInjection
TemplateInjection UnsafeSanitizer XPathInjection XmlParserSsrfGuidance"""
                  .split("\\s+"))
          .map("com.code_intelligence.jazzer.sanitizers."::concat)
          .collect(Collectors.joining(File.pathSeparator));

  @TempDir Path corpus;

  @Test
  void sql() throws IOException {
    fuzz(SqlFuzzTarget.class, SqlFuzzTarget.seeds());
  }

  @Test
  void packets() throws IOException {
    fuzz(PacketFuzzTarget.class, PacketFuzzTarget.seeds());
  }

  private void fuzz(Class<?> target, List<byte[]> seeds) throws IOException {
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path findings = Files.createDirectories(Path.of("target/fuzz"));
    Path log = findings.resolve(target.getSimpleName() + ".log");
    Integer seconds = Integer.getInteger("fuzz.seconds");
    Process jazzer =
        Jvm.of(
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (seconds == null ? 1 : 4),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=dev.quarry.**",
                "--custom_hook_includes=dev.quarry.**",
                "-seed=" + Integer.getInteger("seed", 1),
                "--disabled_hooks=" + UNUSED_DETECTORS,
                "-max_len=4096",
                "-timeout=60",
                // The heap is bounded, and on Linux a child starts with its parent's peak size.
                "-rss_limit_mb=0",
                seconds == null ? "-runs=" + BRIEF_RUNS : "-max_total_time=" + seconds,
                corpus.toString())
            .directory(findings.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(jazzer.onExit().join().exitValue()).as("Jazzer's status; see %s", log).isZero();
    assertThat(Files.readString(log, StandardCharsets.ISO_8859_1))
        .containsPattern("Done \\d+ runs");
  }
}
