package io.logloom.it;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which code may use which. A POM alone cannot say, since it passes its dependencies on. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("io.logloom");

  /** The packages of container-logging, which all others may use. */
  private static final String CONTAINER_LOGGING =
      "agent container events input json jul kafka log4j1 log4j2 logback marker publish record text time weave";

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.logloom.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "parsers,      ''",
    "core,         parsers",
    "coordination, core",
    "store,        core coordination",
    "http,         core coordination",
    "fileinput,    parsers client",
    "search,       parsers core coordination store client",
    "alerts,       core coordination store search client",
    "runnables,    parsers core coordination store http client fileinput search pipeline",
    "master,       core coordination store http client search alerts runnables",
    "cli,          parsers client fileinput",
    "sandbox,      core coordination http client runnables master embedded"
  })
  void moduleUsesOnlyThoseBelowIt(String module, String below) {
    String allowed = String.join(" ", module, below, CONTAINER_LOGGING).replaceAll(" +", "|");
    classes()
        .that()
        .resideInAPackage("io.logloom." + module + "..")
        .should()
        .onlyDependOnClassesThat()
        .haveNameMatching("(?!io\\.logloom\\.).*|io\\.logloom\\.(" + allowed + ")\\..*")
        .check(PRODUCT);
  }

  @Test
  void onlyTheMastersWiringKnowsCdapsAdapter() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.logloom.master", "io.logloom.master.cdap..")
        .should()
        .dependOnClassesThat(resideInAPackage("io.logloom.master.cdap.."))
        .check(PRODUCT);
  }

  @Test
  void supervisionKnowsNeitherTheApiNorHttp() {
    noClasses()
        .that()
        .resideInAPackage("io.logloom.master.cluster..")
        .should()
        // An endpoint only says whether the collectors need their certificate shipped.
        .dependOnClassesThat(
            resideInAnyPackage("io.logloom.master.api..", "io.logloom.http..")
                .and(not(simpleName("Endpoint"))))
        .check(PRODUCT);
  }
}
