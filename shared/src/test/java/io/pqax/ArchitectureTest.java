package io.pqax;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.pqax.internal.Product;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String FRONT_DOOR = "";

    /** Each area, with the others that it may use. Every area may use {@code internal}. */
    private static final Map<String, Set<String>> EDGES = Map.ofEntries(
            entry("internal", Set.of("format")),
            entry("format", Set.of()),
            entry("storage", Set.of()),
            entry("table", Set.of("format", "storage")),
            entry("fabric", Set.of("format", "storage")),
            entry("collect", Set.of("format", "storage", "table", "fabric")),
            entry("doctor", Set.of("format", "storage", "table", "fabric", "collect")),
            entry("measure", Set.of("format")),
            entry("diff", Set.of("format", "measure")),
            entry("advice", Set.of("format", "measure")),
            entry("estate", Set.of("format", "measure", "diff", "advice")),
            entry("report", Set.of("format", "measure", "diff", "advice", "estate")),
            entry("export", Set.of("format", "storage", "table", "measure")),
            entry(
                    "job",
                    Set.of(
                            "format", "storage", "table", "fabric", "collect", "measure", "diff", "advice", "estate",
                            "report", "export")));

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .importUrl(Product.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void eachAreaUsesOnlyThoseThatItMay() {
        List<String> forbidden = LIBRARY.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith("io.pqax."))
                .filter(use -> !isAllowed(area(use.getOriginClass()), area(use.getTargetClass())))
                .map(use -> use.getOriginClass().getName() + " -> "
                        + use.getTargetClass().getName())
                .distinct()
                .toList();
        assertThat(forbidden).isEmpty();
    }

    @Test
    void everyPackageSaysWhatItsJobIs() {
        assertThat(LIBRARY.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                        .exists());
    }

    @Test
    void whatReadsATableCannotWrite() {
        noClasses()
                .that()
                .resideInAPackage("io.pqax.table..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(WritableStore.class)
                .check(LIBRARY);
    }

    @Test
    void oneAdapterKnowsDeltaKernelsInternals() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.KernelInternals(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.delta.kernel.internal..")
                .check(LIBRARY);
    }

    @Test
    void footprintsNameTheVersionOfTheBuild() {
        assertThat(Path.of("pom.xml")).content().contains("<version>" + Product.VERSION + "</version>");
    }

    private static boolean isAllowed(String from, String to) {
        return from.equals(to)
                || from.equals(FRONT_DOOR)
                || to.equals("internal")
                || EDGES.getOrDefault(from, Set.of()).contains(to);
    }

    private static String area(JavaClass type) {
        return type.getPackageName().replaceFirst("^io\\.pqax\\.?(\\w*).*", "$1");
    }
}
