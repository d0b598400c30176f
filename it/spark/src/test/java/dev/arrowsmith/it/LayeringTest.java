package dev.arrowsmith.it;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the direction of imports. */
class LayeringTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.arrowsmith");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dev.arrowsmith                         | dev.arrowsmith.*.. org.apache..
          dev.arrowsmith.runtime..               | dev.arrowsmith.spark.. org.apache.spark.. scala..
          dev.arrowsmith.spark..                 | dev.arrowsmith.processor.. com.palantir.. com.google..
          dev.arrowsmith.spark                   | org.apache.spark.sql.catalyst.. org.apache.spark.sql.execution..
          dev.arrowsmith.spark.spi               | org.apache.spark.sql.catalyst.plans.. org.apache.spark.sql.execution
          dev.arrowsmith.spark.internal.catalyst | ..internal.function ..internal.scalar.. ..internal.session ..internal.table.. ..internal.aggregate..
          dev.arrowsmith.purity                  | org.apache.spark..
          dev.arrowsmith.processor..             | dev.arrowsmith.spark.. org.apache..
          dev.arrowsmith.processor.model..       | javax.lang.model.. ..processor.diagnostic ..processor.validation.. ..processor.writing..
          dev.arrowsmith.processor.diagnostic    | ..processor.model.. ..processor.validation.. ..processor.writing..
          dev.arrowsmith.processor.validation..  | ..processor.writing.. dev.arrowsmith.processor
          dev.arrowsmith.processor.writing..     | ..processor.validation.. ..processor.diagnostic dev.arrowsmith.processor
          dev.arrowsmith.examples..              | dev.arrowsmith..internal..
          dev.arrowsmith.it..                    | dev.arrowsmith..internal..
          """)
  void importsPointOneWay(String from, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden.split(" "))
        .check(CLASSES);
  }

  /** The processor path has neither Arrow nor Spark. */
  @Test
  void theProcessorUsesOnlyTheRuntimesTypesAndTheirParser() {
    DescribedPredicate<JavaClass> shared =
        JavaClass.Predicates.belongToAnyOf(
                ValueType.class, Values.class, ResultLimits.class, ValueException.class)
            .or(
                JavaClass.Predicates.belongToAnyOf(
                    FunctionKind.class,
                    Signature.Trait.class,
                    TableSignature.Form.class,
                    TableSignature.Feature.class))
            .or(resideInAPackage("dev.arrowsmith.runtime.internal.type"))
            .onResultOf(JavaClass::getBaseComponentType);
    noClasses()
        .that(shared.or(resideInAPackage("dev.arrowsmith.processor..")))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.arrowsmith.runtime..", "org.apache..").and(not(shared)))
        .check(CLASSES);
  }

  @Test
  void generatedKernelsKnowNothingOfSpark() {
    noClasses()
        .that()
        .haveNameMatching(".*Arrow(\\$.*)?")
        .and()
        .resideInAPackage("dev.arrowsmith.examples..")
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
        .and()
        .resideInAPackage("dev.arrowsmith.examples..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.spark.sql.catalyst..")
        .check(CLASSES);
  }
}
