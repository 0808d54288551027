package io.pqax.format.internal.validate;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.Manifest;
import io.pqax.format.fields.CollectionFields;
import io.pqax.format.internal.container.ZipArchive;
import io.pqax.format.internal.json.FieldValues;
import io.pqax.format.internal.json.JsonNumber;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules for {@code manifest.json}. */
public final class ManifestRules {
    private static final Pattern PART_NAME = Pattern.compile("[A-Za-z0-9._-]+");

    /**
     * A part to check.
     *
     * @param item null if it has no entry
     * @param tables the rows claimed for each table; null if the manifest does not say which tables it holds
     */
    public record Listed(
            ZipArchive.@Nullable Item item, @Nullable Map<String, Long> tables) {}

    private final ZipArchive zip;
    private final Violations found;
    private final Set<String> names = new HashSet<>();

    public ManifestRules(ZipArchive zip, Violations found) {
        this.zip = zip;
        this.found = found;
    }

    /** Returns the parts that are left to check. */
    public List<Listed> check(@Nullable Object document) {
        if (!(document instanceof Map<?, ?> manifest)) {
            report("json.topLevel", "The document is not a JSON object.", null);
            return List.of();
        }
        if (!checkFormat(manifest)) {
            return List.of();
        }
        for (String member :
                List.of(Manifest.DICTIONARY_ID, Manifest.OBFUSCATOR_LIB, Manifest.OBFUSCATOR_LIB_VERSION)) {
            optional(manifest, member, String.class);
        }
        Map<?, ?> collection = required(manifest, Manifest.COLLECTION, Map.class);
        if (collection != null) {
            checkCollection(collection);
        }
        List<?> parts = required(manifest, Manifest.PARTS, List.class);
        if (parts == null) {
            return List.of();
        }
        if (parts.size() > ZipArchive.MAX_ENTRIES) {
            report("manifest.partMissing", "More parts are listed than a zip can hold.", Manifest.PARTS);
            return List.of();
        }
        if (parts.isEmpty()
                || !Manifest.SUMMARY.equals(FieldValues.members(parts.get(0)).get(Manifest.PART_NAME))) {
            report("manifest.firstPart", "The first part is not summary.json.", Manifest.PARTS);
        }
        List<Listed> listed = new ArrayList<>();
        for (Object part : parts) {
            checkPart(part, listed);
        }
        return listed;
    }

    private boolean checkFormat(Map<?, ?> manifest) {
        required(manifest, Manifest.FORMAT, String.class);
        Object format = manifest.get(Manifest.FORMAT);
        boolean isOtherFormat = format != null && !format.equals(Manifest.PQAX);
        if (isOtherFormat) {
            report("manifest.format", "The format is not \"pqax\".", Manifest.FORMAT);
        }
        String version = required(manifest, Manifest.FORMAT_VERSION, String.class);
        if (version == null || !version.matches("[0-9]+\\.[0-9]+")) {
            if (manifest.get(Manifest.FORMAT_VERSION) != null) {
                report("manifest.formatVersion", "The version is not of the form 0.2.", Manifest.FORMAT_VERSION);
            }
        } else if (!version.matches("0+\\..*")) {
            report("manifest.versionUnknown", "The major version is not 0.", Manifest.FORMAT_VERSION);
            return false;
        }
        return !isOtherFormat;
    }

    private void checkCollection(Map<?, ?> collection) {
        for (Field<?> field : CollectionFields.SCHEMA.fields()) {
            Set<FieldValues.Fault> faults = EnumSet.noneOf(FieldValues.Fault.class);
            FieldValues.read(field, collection.get(field.name()), faults);
            found.addFaults(faults, Manifest.NAME, null, field.name());
            if (field.is(Trait.REQUIRED)) {
                required(collection, field.name(), Object.class);
            }
        }
    }

    private void checkPart(@Nullable Object json, List<Listed> listed) {
        if (!(json instanceof Map)) {
            found.addFaults(Set.of(FieldValues.Fault.TYPE), Manifest.NAME, null, Manifest.PARTS);
        }
        Map<?, ?> part = FieldValues.members(json);
        String name = required(part, Manifest.PART_NAME, String.class);
        Map<?, ?> claims = required(part, Manifest.PART_TABLES, Map.class);
        Map<String, Long> tables = claims == null ? null : rowCounts(claims);
        if (name == null) {
            listed.add(new Listed(null, tables));
            return;
        }
        if (!PART_NAME.matcher(name).matches()) {
            found.add("container.partName", "A part's name must consist of letters, digits, '.', '_' and '-'.", name);
        }
        if (!names.add(name)) {
            found.add("manifest.duplicatePart", "The part is listed twice.", name);
            return;
        }
        if (zip.find(name) == null) {
            found.add("manifest.partMissing", "The part is listed, but the archive has no such entry.", name);
        }
        listed.add(new Listed(zip.find(name), tables));
    }

    private Map<String, Long> rowCounts(Map<?, ?> claims) {
        Map<String, Long> counts = new LinkedHashMap<>();
        Set<FieldValues.Fault> faults = EnumSet.noneOf(FieldValues.Fault.class);
        FieldValues.members(claims).forEach((table, claim) -> {
            if (claim != null) {
                FieldValues.integer(claim, faults);
            }
            counts.put(table, JsonNumber.nearest(claim));
        });
        found.addFaults(faults, Manifest.NAME, null, Manifest.PART_TABLES);
        return counts;
    }

    private <T> @Nullable T required(Map<?, ?> object, String member, Class<T> type) {
        if (object.get(member) == null) {
            report("manifest.required", "A required member is absent or null.", member);
        }
        return optional(object, member, type);
    }

    private <T> @Nullable T optional(Map<?, ?> object, String member, Class<T> type) {
        found.countCheck();
        Object value = object.get(member);
        if (value != null && !type.isInstance(value)) {
            found.addFaults(Set.of(FieldValues.Fault.TYPE), Manifest.NAME, null, member);
            return null;
        }
        return type.cast(value);
    }

    private void report(String code, String message, @Nullable String member) {
        found.add(code, message, Manifest.NAME, null, member);
    }
}
