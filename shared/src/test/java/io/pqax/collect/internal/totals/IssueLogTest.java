package io.pqax.collect.internal.totals;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Json;
import io.pqax.table.internal.Issue;
import org.junit.jupiter.api.Test;

class IssueLogTest {
    @Test
    void aDeniedFolderPastTheKeptIssuesStillMeansThatTablesMayBeMissing() {
        IssueLog search = new IssueLog();
        for (int folder = 0; folder < 100; folder++) {
            search.add(new Issue(IssueCode.FORMAT_UNKNOWN, folder + "/", "No table."));
        }
        assertThat(search.hasUnlistedFolder()).isFalse();
        search.add(new Issue(IssueCode.ACCESS_DENIED, "last/", "Denied."));

        IssueLog all = Json.read(Json.bytes(search), IssueLog.class);

        assertThat(all.kept()).extracting(Issue::code).containsOnly(IssueCode.FORMAT_UNKNOWN);
        assertThat(all.hasUnlistedFolder()).isTrue();
    }
}
