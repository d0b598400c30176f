package dev.arrowsmith.it.bench;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The one rule of {@code ArchitectureTest} that needs the benchmark's classes. */
class PackagesTest {
  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .check(new ClassFileImporter().importPackages("dev.arrowsmith.it.bench"));
  }
}
