package dev.quarry.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the dependencies between modules one-way, and each library in the module that owns it. */
class ArchitectureTest {
  /** By root package, what a module may use directly. It may also use all that those may. */
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("types", List.of()),
          Map.entry("kv", List.of()),
          Map.entry("parser", List.of("types")),
          Map.entry("files", List.of("types")),
          Map.entry("expression", List.of("types")),
          Map.entry("operators", List.of("expression")),
          Map.entry("rocks", List.of("kv")),
          Map.entry("catalog", List.of("types", "kv")),
          Map.entry("coprocessor", List.of("operators", "catalog")),
          Map.entry("planner", List.of("parser", "expression", "catalog", "files")),
          Map.entry("executor", List.of("planner", "coprocessor")),
          Map.entry("engine", List.of("executor")),
          Map.entry("protocol", List.of("types")),
          Map.entry("embedded", List.of("engine", "rocks")),
          Map.entry("api", List.of("embedded")),
          Map.entry("jdbc", List.of("embedded")),
          Map.entry("testkit", List.of("server", "jdbc")),
          Map.entry("server", List.of("embedded", "protocol")));

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.quarry");

  private static Stream<String> reachable(String module) {
    return Stream.concat(
        Stream.of(module), MAY_USE.get(module).stream().flatMap(ArchitectureTest::reachable));
  }

  private static String packagesOf(String module) {
    return "dev.quarry." + module + "..";
  }

  @Test
  void modulesUseOnlyWhatLiesBeneathThem() {
    for (String module : MAY_USE.keySet()) {
      String[] allowed = reachable(module).map(ArchitectureTest::packagesOf).toArray(String[]::new);
      DescribedPredicate<JavaClass> forbidden =
          JavaClass.Predicates.resideInAPackage("dev.quarry..")
              .and(JavaClass.Predicates.resideOutsideOfPackages(allowed));
      noClasses()
          .that()
          .resideInAPackage(packagesOf(module))
          .should()
          .dependOnClassesThat(forbidden)
          .check(PRODUCT);
    }
  }

  @Test
  void modulesFormNoCycle() {
    slices().matching("dev.quarry.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  /** The modules for HBase have rules of their own, in {@code hbase-cluster}. */
  @Test
  void serverAndLibraryBringNoHadoop() {
    assertThat(
            getClass().getClassLoader().getResource("org/apache/hadoop/conf/Configuration.class"))
        .isNull();
  }

  @Test
  void largeLibrariesStayInTheirModules() {
    Map.of("rocks", "org.rocksdb..", "protocol", "io.netty..", "files", "org.apache.parquet..")
        .forEach(
            (module, library) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackage(packagesOf(module))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(PRODUCT));
  }
}
