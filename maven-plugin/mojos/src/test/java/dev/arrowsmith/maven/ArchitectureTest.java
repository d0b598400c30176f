package dev.arrowsmith.maven;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.arrowsmith.maven.support.Folders;
import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.internal.ValueException;
import dev.arrowsmith.runtime.spi.AnyValue;
import dev.arrowsmith.runtime.spi.ResultLimits;
import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the shape of the product. The rules on files hold for examples and the benchmark too. */
class ArchitectureTest {
  private static final int MOST_FILES = 30;
  private static final String PACKAGE_INFO = "package-info.java";
  private static final String[] PRODUCT = {
    "annotations", "runtime", "processor", "maven-plugin/mojos", "maven-plugin/tools"
  };
  private static final String[] USERS = {
    "examples/functions", "examples/onnx", "examples/geometry", "examples/demo", "it/benchmark"
  };
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.arrowsmith");

  /** Released jars link the two {@code spi} packages by name, so their classes cannot move. */
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideInAPackage("..spi"), alwaysTrue())
        .ignoreDependency(alwaysTrue(), resideInAPackage("..spi"))
        .check(CLASSES);
  }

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
          dev.arrowsmith.purity..                | org.apache.spark..
          dev.arrowsmith.processor..             | dev.arrowsmith.spark.. org.apache..
          dev.arrowsmith.processor.model..       | javax.lang.model.. ..processor.diagnostic ..processor.validation.. ..processor.writing..
          dev.arrowsmith.processor.diagnostic    | ..processor.model.. ..processor.validation.. ..processor.writing..
          dev.arrowsmith.processor.validation..  | ..processor.writing.. dev.arrowsmith.processor
          dev.arrowsmith.processor.writing..     | ..processor.validation.. ..processor.diagnostic dev.arrowsmith.processor
          dev.arrowsmith.tools..                 | dev.arrowsmith.maven.. dev.arrowsmith.processor.. org.apache.maven..
          dev.arrowsmith.maven..                 | dev.arrowsmith.spark.. org.apache.spark.. org.apache.arrow..
          """)
  void importsPointOneWay(String from, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .and()
        // It is loaded only for a function that names Spark's Variant itself.
        .doNotHaveFullyQualifiedName("dev.arrowsmith.runtime.spi.Variants")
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
                ValueType.class,
                AnyValue.class,
                Values.class,
                ResultLimits.class,
                ValueException.class)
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
  void examplesAndTheBenchmarkUseNoInternals() throws IOException {
    for (Path file : sources(USERS)) {
      assertThat(Files.readString(file))
          .as("%s", file)
          .doesNotContainPattern("dev\\.arrowsmith\\.(purity|\\S*\\.internal)\\.");
    }
  }

  @Test
  void noPackageIsCrowded() throws IOException {
    assertThat(allSources().collect(groupingBy(Path::getParent, counting())).entrySet())
        .filteredOn(folder -> folder.getValue() > MOST_FILES)
        .isEmpty();
  }

  @Test
  void everyPackageSaysWhatItIsFor() throws IOException {
    assertThat(allSources().map(file -> file.resolveSibling(PACKAGE_INFO)).distinct())
        .filteredOn(info -> !Files.exists(info))
        .isEmpty();
  }

  /** Checkstyle allows one top-level class in a file. */
  @Test
  void noTwoClassesShareASimpleName() throws IOException {
    assertThat(
            allSources()
                .filter(file -> !file.endsWith(PACKAGE_INFO))
                .collect(groupingBy(Path::getFileName))
                .values())
        .filteredOn(files -> files.size() > 1)
        .isEmpty();
  }

  private static Stream<Path> allSources() throws IOException {
    return Stream.concat(sources(PRODUCT).stream(), sources(USERS).stream());
  }

  private static List<Path> sources(String... modules) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : modules) {
      Path root = Path.of("../..", module, "src/main/java");
      assertThat(root).isDirectory();
      Folders.files(root).forEach(file -> sources.add(root.resolve(file)));
    }
    return sources;
  }
}
