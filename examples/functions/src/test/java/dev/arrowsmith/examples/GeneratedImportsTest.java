package dev.arrowsmith.examples;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.apache.spark.types.variant.Variant;
import org.junit.jupiter.api.Test;

/** Holds what generated code may use. The examples have functions of every kind. */
class GeneratedImportsTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.arrowsmith.examples");

  @Test
  void generatedKernelsKnowNothingOfSparkButItsVariant() {
    noClasses()
        .that()
        .haveNameMatching(".*Arrow(\\$.*)?")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.apache.spark..", "dev.arrowsmith.spark..")
                .and(not(type(Variant.class))))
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
