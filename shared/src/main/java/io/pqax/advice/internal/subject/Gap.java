package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.settings.OwnSettings;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.ItemKind;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An item or folder that could not be listed, and in which tables may be missing.
 *
 * @param mayHoldClone false for an item that maintains its own tables
 */
public record Gap(FindingSubject name, OwnSettings settings, boolean mayHoldClone) {
    /** Tables are expected neither under a lakehouse's {@code Files} nor in items of other kinds. */
    static Optional<Gap> of(AdvisedFolder folder) {
        ItemKind kind = folder.itemKind();
        boolean isUnderFiles = kind != ItemKind.STORAGE && (folder.name().location() + "/").contains("/Files/");
        if (!folder.isNotListed() || folder.isShortcut() || isUnderFiles || kind == ItemKind.OTHER_ITEM) {
            return Optional.empty();
        }
        return Optional.of(
                new Gap(folder.name(), folder.settings(), kind == ItemKind.LAKEHOUSE || kind == ItemKind.STORAGE));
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
