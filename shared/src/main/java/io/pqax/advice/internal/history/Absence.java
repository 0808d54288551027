package io.pqax.advice.internal.history;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.internal.subject.AdvisedFolder;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Wildcards;
import java.util.List;
import java.util.Objects;

/** Why a table, folder or model of an earlier night is not in tonight's footprint. */
enum Absence {
    /** Its place was listed, and it is not there. */
    DELETED,
    /** Its place could not be read. */
    UNREAD,
    /** Nobody looked: it was excluded, it lies below the search depth, or its item was not collected. */
    NOT_SOUGHT;

    static Absence of(Remembered missing, AdvisedSource source) {
        if (missing.kind() == FindingSubject.Kind.MODEL) {
            return source.hasAllModels() ? DELETED : source.lacksContext() ? UNREAD : NOT_SOUGHT;
        }
        List<AdvisedFolder> above = source.folders().stream()
                .filter(folder -> isInSameItem(missing, folder) && mayHold(folder.path(), missing.path()))
                .toList();
        if (above.isEmpty()) {
            boolean isInGap = source.gaps().stream()
                    .anyMatch(gap -> Objects.equals(gap.name().source(), missing.item()));
            return isInGap ? UNREAD : NOT_SOUGHT;
        }
        if (above.stream().anyMatch(AdvisedFolder::isNotListed) || mayBeUnreadAndMasked(missing, source)) {
            return UNREAD;
        }
        boolean isLeftOut = above.stream().anyMatch(AdvisedFolder::isExcluded)
                || source.wasNotSearched(missing.item(), missing.path());
        return isLeftOut ? NOT_SOUGHT : DELETED;
    }

    /** A masked name is made from the table's id, which a table that was not read does not have. */
    private static boolean mayBeUnreadAndMasked(Remembered missing, AdvisedSource source) {
        return missing.path().contains("=#")
                && source.tables().stream()
                        .anyMatch(table -> table.is(TableFields.IS_NAME_MASKED)
                                && !table.areFilesKnown()
                                && isInSameItem(missing, table));
    }

    private static boolean isInSameItem(Remembered missing, Subject other) {
        return Objects.equals(missing.item(), other.name().source())
                || (missing.fabricId() != null && missing.fabricId().equals(other.fabricId()));
    }

    /** A {@code #} in a folder's path stands for any name. */
    private static boolean mayHold(String folder, String path) {
        return folder.isEmpty() || Wildcards.matches(folder.replace('#', '*') + "/*", path + "/");
    }
}
