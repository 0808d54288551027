package io.pqax.format;

import io.pqax.format.internal.container.FootprintContainer;
import io.pqax.format.internal.container.ZipArchive;
import io.pqax.format.internal.json.Document;
import io.pqax.format.internal.validate.DocumentRules;
import io.pqax.format.internal.validate.Evidence;
import io.pqax.format.internal.validate.ManifestRules;
import io.pqax.format.internal.validate.PartRules;
import io.pqax.format.internal.validate.ReferenceRules;
import io.pqax.format.internal.validate.TotalRules;
import io.pqax.format.internal.validate.Violations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a file against every rule of PQAX 0.2. A rule is skipped when an earlier one found its input broken. Parts are
 * checked in parallel, and only their ids, references and sizes stay in memory.
 */
public final class Validator {
    private Validator() {}

    public static Validation check(Path file) {
        return check(file, null);
    }

    /** {@code part} names the entry of a package. Throws {@link UncheckedIOException} if the file cannot be read. */
    public static Validation check(Path file, @Nullable String part) {
        return check(file, part, Map.of());
    }

    /** @param checked by name, the parts whose bytes were checked as they were written */
    static Validation check(Path file, @Nullable String part, Map<String, PartRules> checked) {
        Violations found = new Violations();
        try (FootprintContainer container = FootprintContainer.open(file, part)) {
            checkZip(container.zip(), found);
            checkContent(container, checked, found);
            return found.result(part != null ? part : container.embeddedPart());
        } catch (FootprintException refusal) {
            found.countCheck();
            found.add(refusal.code(), String.valueOf(refusal.getMessage()), part);
            return found.result(part);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + failure.getMessage(), failure);
        }
    }

    private static void checkZip(ZipArchive zip, Violations found) {
        Set<String> names = new HashSet<>();
        boolean isZip64 = zip.hasZip64Locator();
        for (ZipArchive.Item item : zip.items()) {
            found.countCheck();
            isZip64 |= item.isZip64();
            if (!item.hasKnownMethod()) {
                found.add("container.method", "The entry is neither stored nor deflated.", item.name());
            }
            if (item.isEncrypted()) {
                found.add("container.encrypted", "The entry is encrypted.", item.name());
            }
            if (!names.add(asciiLowerCase(item.name()))) {
                found.add("container.caseCollision", "Another entry has this name, ignoring case.", item.name());
            }
        }
        if (isZip64) {
            found.add("container.zip64", "The archive uses ZIP64.", null);
        }
    }

    private static void checkContent(FootprintContainer container, Map<String, PartRules> checked, Violations found) {
        ZipArchive.Item item = container.zip().find(Manifest.NAME);
        if (item == null) {
            found.add("container.manifestMissing", "The archive has no manifest.json entry.", null);
            return;
        }
        List<@Nullable Object> manifest =
                DocumentRules.check(readable(container, item), found, json -> Collections.singletonList(json.value()));
        if (manifest == null) {
            return;
        }
        List<PartRules> parts = new ManifestRules(container.zip(), found)
                .check(manifest.get(0)).parallelStream()
                        .map(listed -> listed.item() != null
                                        && checked.containsKey(listed.item().name())
                                ? checked.get(listed.item().name())
                                : PartRules.check(readable(container, listed.item()), listed.tables()))
                        .toList();
        Evidence evidence = new Evidence();
        for (PartRules part : parts) {
            part.report(found, evidence);
        }
        ReferenceRules.check(evidence, found);
        new TotalRules(evidence, found).check();
    }

    /** Null for an entry that is missing or cannot be opened, which another rule reports. */
    private static @Nullable Document readable(FootprintContainer container, ZipArchive.@Nullable Item item) {
        return item == null || item.isEncrypted() || !item.hasKnownMethod() ? null : container.document(item);
    }

    private static String asciiLowerCase(String name) {
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] < 0x80 ? Character.toLowerCase(letters[i]) : letters[i];
        }
        return new String(letters);
    }
}
