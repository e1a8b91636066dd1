package dev.deltaload.cli;

import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  @Test
  void packagesAreFreeOfCycles() {
    slices()
        .matching("dev.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            new ClassFileImporter()
                .withImportOption(
                    place -> !place.contains("test-classes") && !place.contains("-tests.jar"))
                .importPackages("dev.deltaload"));
  }
}
