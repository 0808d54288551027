package io.pqax.fabric.internal.api;

import java.util.Map;
import java.util.Set;

/** An item of a workspace, with its type as the API spells it. */
public record FabricItem(String id, String workspaceId, String name, String type) {
    /** The types whose folders in OneLake end in an internal name. */
    private static final Map<String, String> FOLDER_SUFFIXES = Map.of(
            "MirroredDatabase", "MountedRelationalDatabase",
            "SQLDatabase", "SQLDbNative",
            "KQLDatabase", "KustoDatabase",
            "Notebook", "SynapseNotebook",
            "MirroredAzureDatabricksCatalog", "DatabricksCatalog");

    private static final Set<String> WITHOUT_TABLES =
            Set.of("SQLEndpoint", "SemanticModel", "Report", "Dashboard", "Notebook", "DataPipeline", "Dataflow");

    /** The item that has this folder by name. */
    public static FabricItem ofFolder(String id, String workspaceId, String folder) {
        int dot = folder.lastIndexOf('.');
        String suffix = folder.substring(dot + 1);
        String type = FOLDER_SUFFIXES.entrySet().stream()
                .filter(entry -> entry.getValue().equals(suffix))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(suffix);
        return new FabricItem(id, workspaceId, folder.substring(0, Math.max(dot, 0)), type);
    }

    public String folder() {
        return name + "." + FOLDER_SUFFIXES.getOrDefault(type, type);
    }

    /** False for the kinds that often share a name with a lakehouse, and hold none of its tables. */
    public boolean mayHoldTables() {
        return !WITHOUT_TABLES.contains(type);
    }

    public boolean isLakehouse() {
        return type.equals("Lakehouse");
    }

    public boolean isMirroredDatabase() {
        return type.equals("MirroredDatabase");
    }

    public boolean isModel() {
        return type.equals("SemanticModel");
    }

    public boolean isSqlEndpoint() {
        return type.equals("SQLEndpoint");
    }
}
