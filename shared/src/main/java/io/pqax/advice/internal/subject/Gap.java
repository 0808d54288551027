package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.settings.OwnSettings;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.ItemKind;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An item or folder that could not be listed, and in which tables may be missing.
 *
 * @param mayHoldClone false for an item that maintains its own tables
 */
public record Gap(FindingSubject name, OwnSettings settings, boolean mayHoldClone) {
    private static final String ID = "[0-9a-fA-F-]{36}";
    private static final Pattern FILES_OF_AN_ITEM = Pattern.compile("(\\.\\p{Alpha}+|/" + ID + ")/Files/");

    /**
     * Tables are expected neither under a lakehouse's {@code Files} nor in items of other kinds. An item that is known
     * only by its id may be a lakehouse.
     */
    static Optional<Gap> of(AdvisedFolder folder) {
        boolean isOnlyAnId = folder.itemKind() == ItemKind.OTHER_ITEM
                && String.valueOf(folder.name().source()).matches(ID);
        ItemKind kind = isOnlyAnId ? ItemKind.LAKEHOUSE : folder.itemKind();
        boolean isUnderFiles = kind != ItemKind.STORAGE
                && ((folder.path() + "/").startsWith("Files/")
                        || FILES_OF_AN_ITEM
                                .matcher(folder.name().location() + "/")
                                .find());
        if (!folder.isNotListed() || folder.isShortcut() || isUnderFiles || kind == ItemKind.OTHER_ITEM) {
            return Optional.empty();
        }
        return Optional.of(
                new Gap(folder.name(), folder.settings(), kind == ItemKind.LAKEHOUSE || kind == ItemKind.STORAGE));
    }

    /** A folder whose bytes are counted, but below which no table was looked for. */
    static Optional<Gap> ofSearchDepth(Row issue, AdvisedSource source) {
        if (!IssueCode.FOLDER_TOO_DEEP.label().equals(issue.get(IssueFields.CODE))) {
            return Optional.empty();
        }
        return of(issue, source)
                .filter(gap -> source.folders().stream()
                        .anyMatch(root -> root.parent() == null
                                && root.itemKind() == ItemKind.STORAGE
                                && Objects.equals(root.name().source(), gap.name.source())));
    }

    /** In a footprint without folders, only an issue of no table tells. Its path starts with the item's name. */
    static Optional<Gap> of(Row issue, AdvisedSource source) {
        boolean isNotListed = Stream.of(IssueCode.ACCESS_DENIED, IssueCode.FOLDER_NOT_LISTED, IssueCode.FOLDER_TOO_DEEP)
                .anyMatch(code -> code.label().equals(issue.get(IssueFields.CODE)));
        if (!isNotListed || issue.get(IssueFields.TABLE) != null) {
            return Optional.empty();
        }
        String[] path = issue.getOr(IssueFields.PATH, "").split("/", 2);
        FindingSubject name =
                source.name(FindingSubject.Kind.FOLDER, null, path[0], path.length > 1 ? path[1] : "", null, null);
        return Optional.of(new Gap(name, source.ruleSettings().of(name), true));
    }
}
