package io.pqax.fabric.internal.context;

import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.model.SemanticModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model, with where it runs as far as that is known.
 *
 * @param item null for a model that is known only from files
 * @param definition null if it could not be read
 * @param problem why the API gave no definition; null if it gave one, or does not know the model
 */
public record PlacedModel(
        String name,
        @Nullable FabricItem item,
        @Nullable String capacityId,
        @Nullable String sku,
        @Nullable SemanticModel definition,
        @Nullable String problem) {

    boolean isFromFile() {
        return definition != null && (item == null || problem != null);
    }

    /** Files stand in for the definition of the models of their name. Where the API gave one, that is the newer. */
    public static List<PlacedModel> merge(List<PlacedModel> fromApi, List<SemanticModel> fromFiles) {
        List<PlacedModel> merged = new ArrayList<>(fromApi);
        for (SemanticModel file : fromFiles.stream().distinct().toList()) {
            if (fromApi.stream().noneMatch(model -> model.name.equalsIgnoreCase(file.name()))) {
                merged.add(new PlacedModel(file.name(), null, null, null, file, null));
            }
            merged.replaceAll(model -> model.definition == null && model.name.equalsIgnoreCase(file.name())
                    ? new PlacedModel(model.name, model.item, model.capacityId, model.sku, file, model.problem)
                    : model);
        }
        merged.sort(Comparator.comparing(PlacedModel::name));
        return merged;
    }
}
