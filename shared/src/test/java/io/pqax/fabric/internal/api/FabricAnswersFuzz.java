package io.pqax.fabric.internal.api;

import io.pqax.fabric.internal.model.ModelException;
import java.util.HashMap;
import java.util.List;

/** Any answer of Fabric's API or of OneLake's listing of ids is read, or is a stated error. */
public final class FabricAnswersFuzz {
    private FabricAnswersFuzz() {}

    public static void fuzzerTestOneInput(byte[] body) {
        List<Runnable> readers = List.of(
                () -> FabricAnswers.entries(FabricAnswers.parse(body), FabricAnswers::workspace),
                () -> FabricAnswers.entries(FabricAnswers.parse(body), FabricAnswers::item),
                () -> FabricAnswers.entries(FabricAnswers.parse(body), FabricAnswers::capacity),
                () -> FabricAnswers.entries(FabricAnswers.parse(body), FabricAnswers::sqlEndpoint),
                () -> FabricAnswers.entries(FabricAnswers.parse(body), FabricAnswers::shortcut),
                () -> FabricAnswers.nextQuery(FabricAnswers.parse(body)),
                () -> FabricAnswers.relations(FabricAnswers.parse(body)),
                () -> FabricAnswers.model("model", FabricAnswers.parse(body)),
                () -> OneLakeIds.readPage(body, "ArtifactId", new HashMap<>()));
        for (Runnable reader : readers) {
            try {
                reader.run();
            } catch (FabricException | ModelException refused) {
                // This is a stated error.
            }
        }
    }
}
