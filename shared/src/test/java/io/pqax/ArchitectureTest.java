package io.pqax;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.pqax.collect.Product;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "format",
            "storage",
            "snapshot",
            "parquet",
            "vortex",
            "delta",
            "iceberg",
            "folder",
            "sharing",
            "collect",
            "measure",
            "diff",
            "advice",
            "export",
            "report");

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .importUrl(Product.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(LIBRARY);
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, layer + 1)))
                    .check(LIBRARY);
        }
    }

    @Test
    void whatReadsATableCannotWrite() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf("snapshot"), LAYERS.indexOf("collect"))))
                .should()
                .dependOnClassesThat()
                .areAssignableTo(WritableStore.class)
                .check(LIBRARY);
    }

    @Test
    void footprintsNameTheVersionOfTheBuild() {
        assertThat(Path.of("pom.xml")).content().contains("<version>" + Product.VERSION + "</version>");
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "io.pqax." + layer + "..").toArray(String[]::new);
    }
}
