package dev.arrowsmith.examples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds what generated code may use. The examples have functions of every kind. */
class GeneratedImportsTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.arrowsmith.examples");

  @Test
  void generatedKernelsKnowNothingOfSpark() {
    noClasses()
        .that()
        .haveNameMatching(".*Arrow(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "dev.arrowsmith.spark..")
        .check(CLASSES);
  }

  @Test
  void generatedGlueKnowsNothingOfCatalyst() {
    noClasses()
        .that()
        .haveNameMatching(".*Spark(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark.sql.catalyst..")
        .check(CLASSES);
  }

  /** Released jars must run on later runtimes, whose internals change. */
  @Test
  void generatedCodeUsesNoInternals() {
    noClasses()
        .that()
        .haveNameMatching(".*(Arrow|Spark)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.arrowsmith..internal..")
        .check(CLASSES);
  }
}
