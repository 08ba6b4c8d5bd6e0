package dev.quarry.cluster;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The rules of {@code ArchitectureTest} for the modules that its class path must not have. */
class ClusterArchitectureTest {
  private static void assertUsesOnly(String module, String... packages) {
    Path classes = SharedCluster.ROOT.resolve(module).resolve("target/classes");
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.quarry..").and(not(resideInAnyPackage(packages))))
        .check(new ClassFileImporter().importPath(classes));
  }

  @Test
  void clientKnowsOnlyTheStoresInterface() {
    assertUsesOnly("kv-hbase", "dev.quarry.kv..", "dev.quarry.hbase..");
  }

  @Test
  void regionsKnowTheMessagesAndNotTheClient() {
    assertUsesOnly(
        "hbase-region",
        "dev.quarry.hbase.region..",
        "dev.quarry.hbase.proto..",
        "dev.quarry.hbase.wire..",
        "dev.quarry.coprocessor..",
        "dev.quarry.operators..",
        "dev.quarry.types..",
        "dev.quarry.kv..");
  }

  @Test
  void launcherLinksToNothingThatItStarts() {
    assertUsesOnly("hbase-cluster", "dev.quarry.cluster");
  }
}
