package example;

import io.pqax.Pqax;
import io.pqax.export.ExportFormat;
import java.nio.file.Path;

/** {@code FrontDoor LAKE OUT} does what {@link Findings} does, the short way. */
public final class FrontDoor {
    private FrontDoor() {}

    public static void main(String[] arguments) {
        Path footprint = Path.of(arguments[1], "footprint.pqax");
        Pqax.collect(Path.of(arguments[0])).to(footprint);
        Pqax.export(footprint, Path.of(arguments[1], "export"), ExportFormat.DELTA);
        Pqax.advise(footprint).findings().forEach(each -> System.out.println(each.table() + ": " + each.action()));
    }
}
