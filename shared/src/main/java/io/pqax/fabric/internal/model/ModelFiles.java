package io.pqax.fabric.internal.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.storage.internal.Locations;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds and reads the models at a path or URL, as Git, Power BI Desktop and Tabular Editor lay them out. */
public final class ModelFiles {
    private static final int MOST_FOLDERS = 2_000;
    private static final String TMDL_FOLDER = "definition";
    private static final List<String> TMDL_MARKS = List.of("model.tmdl", "database.tmdl", "expressions.tmdl");

    private final Storage storage;

    /** A folder, by its full path or URL with forward slashes, and what is directly in it. */
    private record ModelFolder(String location, Store store, List<Entry> entries) {
        String name() {
            return Entry.nameOf(location);
        }

        Optional<Entry> find(String name) {
            return entries.stream()
                    .filter(entry -> entry.path().equalsIgnoreCase(name))
                    .findFirst();
        }

        List<Entry> filesEnding(String suffix) {
            return entries.stream()
                    .filter(entry -> entry.isFile() && endsWith(entry.path(), suffix))
                    .toList();
        }
    }

    public ModelFiles(Storage storage) {
        this.storage = storage;
    }

    /**
     * The models in a {@code .bim} file, a model's folder, or any folder below this one.
     *
     * @throws ModelException if there is none, or if one cannot be read
     */
    public List<SemanticModel> read(String given) {
        try {
            String location = Locations.isUrl(given)
                    ? given.replaceFirst("/+$", "")
                    : Path.of(given).toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
            List<SemanticModel> models = endsWith(location, ".bim")
                    ? readNamedFile(location)
                    : search(endsWith(location, ".tmdl") || endsWith(location, ".pbism") ? parent(location) : location);
            if (models.isEmpty()) {
                throw new ModelException("There is no semantic model at " + given + ". Give a model.bim, a folder of"
                        + " TMDL files, a .SemanticModel folder, or a folder that holds such.");
            }
            return models;
        } catch (StorageException failure) {
            throw new ModelException("The models at " + given + " could not be read. " + failure.getMessage());
        } catch (IllegalArgumentException malformed) {
            throw new ModelException("A model's location is not usable. " + malformed.getMessage());
        }
    }

    private List<SemanticModel> readNamedFile(String location) {
        ModelFolder folder = list(parent(location));
        return folder.find(Entry.nameOf(location)).stream()
                .map(file -> readTmsl(folder, file))
                .toList();
    }

    private List<SemanticModel> search(String location) {
        List<SemanticModel> models = new ArrayList<>();
        Deque<String> unseen = new ArrayDeque<>(List.of(location));
        for (int listed = 0; !unseen.isEmpty(); listed++) {
            if (listed + unseen.size() > MOST_FOLDERS) {
                throw new ModelException("There are more than " + MOST_FOLDERS + " folders below " + location
                        + ". Give one that lies nearer to the models.");
            }
            ModelFolder folder = list(unseen.remove());
            if (TMDL_MARKS.stream().anyMatch(file -> folder.find(file).isPresent())) {
                models.add(readTmdl(folder));
                continue;
            }
            folder.filesEnding(".bim").forEach(file -> models.add(readTmsl(folder, file)));
            folder.entries.stream()
                    .filter(entry -> !entry.isFile() && mayHoldModels(entry.path()))
                    .forEach(entry -> unseen.add(folder.location + "/" + entry.path()));
        }
        return models;
    }

    private static boolean mayHoldModels(String folder) {
        return !folder.startsWith(".") && !endsWith(folder, ".report") && !folder.equals("node_modules");
    }

    private SemanticModel readTmsl(ModelFolder folder, Entry file) {
        String stem = file.path().substring(0, file.path().length() - ".bim".length());
        String name = stem.equalsIgnoreCase("model") ? nameOf(folder) : stem;
        return readModel(
                folder.location + "/" + file.path(),
                () -> Tmsl.read(name, readAll(folder.store, List.of(file)).get(0)));
    }

    private SemanticModel readTmdl(ModelFolder folder) {
        List<Entry> files = new ArrayList<>();
        // Translations are most of a model's bytes, and say nothing of its sources.
        folder.store.walk("", file -> {
            if (file.isFile() && endsWith(file.path(), ".tmdl") && !file.path().matches("(?is)cultures/.*")) {
                files.add(file);
            }
        });
        files.sort(Comparator.comparing(Entry::path));
        String name = nameOf(folder.name().equalsIgnoreCase(TMDL_FOLDER) ? list(parent(folder.location)) : folder);
        return readModel(folder.location, () -> Tmdl.read(name, readAll(folder.store, files)));
    }

    /** Git keeps a renamed model's folder, and has the name of today in {@code .platform}. */
    private static String nameOf(ModelFolder model) {
        String folderName = model.name().replaceFirst("(?i)\\.(SemanticModel|Dataset)$", "");
        return model.find(".platform")
                .map(file -> explained(model.location, () -> displayName(model.store, file)))
                .filter(name -> !name.isBlank())
                .orElse(folderName);
    }

    private static String displayName(Store store, Entry platformFile) {
        try {
            String json = ModelText.decode(readAll(store, List.of(platformFile)).get(0));
            return Json.MAPPER.readTree(json).at("/metadata/displayName").asText("");
        } catch (JsonProcessingException malformed) {
            throw new ModelException("Its .platform file is not JSON.");
        }
    }

    private static List<byte[]> readAll(Store store, List<Entry> files) {
        if (files.stream().mapToLong(Entry::size).sum() > SemanticModel.LARGEST_DEFINITION) {
            throw ModelException.tooLarge();
        }
        return files.stream().map(file -> store.read(file.path())).toList();
    }

    private static SemanticModel readModel(String location, Supplier<SemanticModel> reading) {
        return explained(location, () -> ModelException.withinHeap(reading));
    }

    private static <T> T explained(String location, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (ModelException failure) {
            throw new ModelException("The model at " + location + " could not be read. " + failure.getMessage());
        }
    }

    private ModelFolder list(String location) {
        Store store = storage.open(location);
        return new ModelFolder(location, store, store.children(""));
    }

    private static String parent(String location) {
        return location.substring(0, Math.max(1, location.lastIndexOf('/')));
    }

    private static boolean endsWith(String name, String suffix) {
        return name.toLowerCase(Locale.ROOT).endsWith(suffix);
    }
}
