package io.pqax.job.internal;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.FolderOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.fabric.FabricOptions;
import io.pqax.format.Depth;
import io.pqax.internal.Input;
import io.pqax.job.Target;
import io.pqax.storage.internal.Locations;
import io.pqax.table.ReadOptions;
import io.pqax.table.SharingProfile;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the list of targets.
 *
 * @param setting finds another setting by name
 * @param usual for what a target does not set itself, like {@code chunkBudget} and {@code advice}
 * @param base the folder from which a relative path starts; null if paths must be full
 */
public record TargetParser(
        Function<String, Input> setting,
        CollectOptions usual,
        int chunkBudget,
        AdviceSettings advice,
        @Nullable Path base) {
    /** Keeps a footprint within what an instance of the app can hold. */
    public static final int USUAL_CHUNK_BUDGET = 2_000_000;

    private static final int MOST = Integer.MAX_VALUE;
    private static final List<String> SOURCES = List.of("workspace", "adls", "shareProfileSetting", "local", "folder");
    private static final List<String> FIELDS = Stream.of(
                    List.of("name"),
                    SOURCES,
                    List.of("endpoint", "items", "include", "exclude", "maxDepth", "depth", "level", "maxFooters"),
                    List.of("maxCommits", "dataValues", "partitionValues", "chunkBudget", "filesPerSlice", "advice"),
                    List.of("coolFooters", "fabricApi", "models", "datasets", "notDatasets", "filesFooters", "tiers"))
            .flatMap(List::stream)
            .toList();

    public List<Target> parseAll(Input json) {
        Map<String, Target> targets = new LinkedHashMap<>();
        for (Input element : json.elements()) {
            Target target = parse(element.object(FIELDS));
            if (targets.put(target.name(), target) != null) {
                throw element.field("name").wrong("is also the name of an earlier target.");
            }
        }
        return List.copyOf(targets.values());
    }

    private Target parse(Input target) {
        String name = target.field("name").text();
        if (!name.matches("[a-z0-9][a-z0-9-]{0,62}")) {
            throw target.field("name").wrong("must be 1 to 63 lower-case letters, digits and dashes.");
        }
        List<String> given =
                SOURCES.stream().filter(field -> target.field(field).isSet()).toList();
        if (given.size() != 1) {
            throw target.wrong("must have exactly one of " + String.join(", ", SOURCES) + ".");
        }
        Input place = target.field(given.get(0));
        String kind = switch (given.get(0)) {
            case "workspace" -> place.text().equals(Target.EVERY_WORKSPACE) ? "everyWorkspace" : "workspace";
            case "shareProfileSetting" -> "share";
            default -> given.get(0);
        };
        allowOnlyFor(target.field("items"), kind, "workspace", "local");
        allowOnlyFor(target.field("endpoint"), kind, "workspace", "everyWorkspace");
        return Target.named(
                name,
                source(kind, place, target),
                options(target),
                SettingValues.advice(target.field("advice"), advice));
    }

    private Source source(String kind, Input place, Input target) {
        Input endpoint = target.field("endpoint");
        Input listed = target.field("items");
        List<String> items = listed.isSet()
                ? listed.elements().stream().map(TargetParser::oneName).toList()
                : List.of();
        return switch (kind) {
            case "adls" -> new Source.Adls(SettingValues.folder(place));
            case "share" -> share(setting.apply(SettingValues.settingName(place, "profile")));
            case "local" -> new Source.Local(path(place), items);
            case "folder" -> new Source.Folder(path(place));
            default ->
                new Source.Workspace(
                        endpoint.isSet() ? SettingValues.endpoint(endpoint) : Source.ONELAKE, oneName(place), items);
        };
    }

    private static Source share(Input profile) {
        byte[] content = SettingValues.secret(profile).getBytes(StandardCharsets.UTF_8);
        return new Source.Share(SettingValues.checked(profile, () -> SharingProfile.parse(content)));
    }

    private CollectOptions options(Input target) {
        return new CollectOptions(
                target.field("depth").isSet() ? depth(target.field("depth")) : usual.depth(),
                new ReadOptions(
                        target.field("level").number(usual.read().level().number(), 1, 3),
                        target.field("maxFooters").number(usual.read().maxFooters(), 0, MOST),
                        target.field("maxCommits").number(usual.read().maxCommits(), 0, MOST),
                        target.field("dataValues").flag(usual.read().dataValues())),
                target.field("partitionValues").flag(usual.partitionValues()),
                target.field("chunkBudget").number(chunkBudget, 0, MOST),
                new Selection(
                        patterns(target.field("include"), usual.selection().include()),
                        patterns(target.field("exclude"), usual.selection().exclude()),
                        target.field("maxDepth").number(usual.selection().maxDepth(), 0, 64)),
                target.field("filesPerSlice").number(usual.filesPerSlice(), 1, MOST),
                target.field("coolFooters").flag(usual.coolFooters()),
                fabric(target.field("fabricApi"), target.field("models")),
                folders(target));
    }

    private FolderOptions folders(Input target) {
        return new FolderOptions(
                patterns(target.field("datasets"), usual.folders().datasets()),
                patterns(target.field("notDatasets"), usual.folders().notDatasets()),
                target.field("filesFooters").number(usual.folders().filesFooters(), 0, MOST),
                target.field("tiers").flag(usual.folders().tiers()));
    }

    private FabricOptions fabric(Input api, Input models) {
        List<String> locations = models.isSet()
                ? models.elements().stream().map(this::location).toList()
                : usual.fabric().models();
        String origin = api.isSet() ? api.text() : usual.fabric().api();
        FabricOptions files = SettingValues.checked(models, () -> new FabricOptions(null, locations));
        return SettingValues.checked(api, () -> new FabricOptions(origin, files.models()));
    }

    private String location(Input input) {
        return Locations.isUrl(input.text())
                ? SettingValues.folder(input)
                : path(input).toString();
    }

    private Path path(Input input) {
        if (input.text().contains("\0") || (base == null && !new File(input.text()).isAbsolute())) {
            throw input.wrong("must be a full path.");
        }
        return (base == null ? Path.of(input.text()) : base.resolve(input.text())).normalize();
    }

    private static List<String> patterns(Input input, List<String> fallback) {
        return input.isSet() ? input.texts() : fallback;
    }

    private static Depth depth(Input input) {
        return Depth.parse(input.text()).orElseThrow(() -> input.wrong("must be one of " + Depth.CHOICES + "."));
    }

    private static String oneName(Input input) {
        if (!Target.isOneName(input.text())) {
            throw input.wrong("must be one name or id, with no slash.");
        }
        return input.text();
    }

    private static void allowOnlyFor(Input field, String kind, String... kinds) {
        if (field.isSet() && !List.of(kinds).contains(kind)) {
            throw field.wrong("does not apply to a target of the kind " + kind + ".");
        }
    }
}
