package io.pqax.format;

import io.pqax.format.internal.container.FootprintContainer;
import io.pqax.format.internal.container.ZipArchive;
import io.pqax.format.internal.json.JsonReader;
import io.pqax.format.internal.validate.Evidence;
import io.pqax.format.internal.validate.ManifestRules;
import io.pqax.format.internal.validate.PartRules;
import io.pqax.format.internal.validate.ReferenceRules;
import io.pqax.format.internal.validate.TotalRules;
import io.pqax.format.internal.validate.Violations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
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
        Violations found = new Violations();
        try (FootprintContainer container = FootprintContainer.open(file, part)) {
            checkZip(container.zip(), found);
            checkContent(container, found);
            return found.result(part != null ? part : container.embeddedPart());
        } catch (FootprintException refusal) {
            found.countCheck();
            found.add(refusal.code(), String.valueOf(refusal.getMessage()), part);
            return found.result(part);
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read " + failure.getMessage(), failure);
        }
    }

    /** Applies the rules for any document. Null if it cannot be read, which has then been reported. */
    public static <T> @Nullable T checkDocument(
            FootprintContainer container, ZipArchive.Item item, Violations found, JsonReader.Parser<T> parser) {
        if (item.isEncrypted() || !item.hasKnownMethod()) {
            return null;
        }
        found.countCheck();
        boolean[] repeatsMember = new boolean[1];
        try {
            T document = container.parse(item, json -> {
                if (json.hasByteOrderMark()) {
                    found.add("json.bom", "The document starts with a byte order mark.", item.name());
                }
                T value = parser.parse(json);
                repeatsMember[0] = json.repeatsMember();
                return value;
            });
            if (repeatsMember[0]) {
                found.add("json.duplicateMember", "An object has two members of one name.", item.name());
            }
            return document;
        } catch (FootprintException broken) {
            found.add(broken.code(), String.valueOf(broken.getMessage()), item.name());
            return null;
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

    private static void checkContent(FootprintContainer container, Violations found) {
        ZipArchive.Item item = container.zip().find(Manifest.NAME);
        if (item == null) {
            found.add("container.manifestMissing", "The archive has no manifest.json entry.", null);
            return;
        }
        List<@Nullable Object> document =
                checkDocument(container, item, found, json -> Collections.singletonList(json.value()));
        if (document == null) {
            return;
        }
        List<PartRules> parts = new ArrayList<>();
        for (ManifestRules.Listed listed : new ManifestRules(container.zip(), found).check(document.get(0))) {
            parts.add(new PartRules(container, listed));
        }
        parts.parallelStream().forEach(PartRules::check);

        Evidence evidence = new Evidence();
        for (PartRules part : parts) {
            part.report(found, evidence);
        }
        ReferenceRules.check(evidence, found);
        new TotalRules(evidence, found).check();
    }

    private static String asciiLowerCase(String name) {
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] < 0x80 ? Character.toLowerCase(letters[i]) : letters[i];
        }
        return new String(letters);
    }
}
