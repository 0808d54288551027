package io.pqax.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintWriter;
import io.pqax.format.RowSet;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.storage.LocalStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineageTest {
    @TempDir
    Path folder;

    private long time = 1_700_000_000_000L;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRenamedWorkspaceAndTheOneThatTakesItsNameStayApartWhicheverLandsFirst(boolean isNewcomerFirst) {
        StoredNight first = land("a", "North");
        StoredNight newcomer = isNewcomerFirst ? land("b", "North") : null;
        StoredNight renamed = land("a", "Old");
        newcomer = newcomer == null ? land("b", "North") : newcomer;

        assertThat(renamed.history().newestFirst()).map(StoredNight::id).containsExactly(renamed.id(), first.id());
        assertThat(renamed.history().lastingName()).isEqualTo(first.history().folder());
        assertThat(newcomer.history().lastingName())
                .isNotEqualTo(first.history().folder());
        assertThat(newcomer.headline().has("change")).isFalse();
    }

    @Test
    void aNewcomerInheritsNoNightFromBeforeIdsWereRecorded() {
        StoredNight nameless = land(null, "North");
        assertThat(land("a", "North").headline().at("/change/since").asText()).isEqualTo(nameless.id());

        assertThat(land("b", "North").headline().has("change")).isFalse();
    }

    @Test
    void aWorkspaceThatGetsItsNameBackUnseenGetsItsPastBack() {
        StoredNight first = land("a", "First");
        StoredNight second = land("a", "North");
        land("b", "North");

        StoredNight back = land("a", "North");

        assertThat(back.history().lastingName()).isEqualTo(first.history().folder());
        assertThat(back.history().newestFirst()).map(StoredNight::id).contains(first.id());
        assertThat(back.headline().at("/change/since").asText()).isEqualTo(second.id());
    }

    @Test
    void eachWorkspaceKeepsItsOwnPastHoweverTheNamesGoRound() {
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            List<String> names = new ArrayList<>(List.of("n" + seed, "e" + seed, "s" + seed, "w" + seed));
            List<String> ids = new ArrayList<>(List.of("a" + seed, "b" + seed, "c" + seed));
            Map<String, List<String>> nights = new HashMap<>();
            Map<String, String> lastingNames = new HashMap<>();
            for (int night = 0; night < 6; night++) {
                Collections.shuffle(names, random);
                Collections.shuffle(ids, random);
                for (int index = 0; index < Math.min(night + 1, ids.size()); index++) {
                    String id = ids.get(index);
                    List<String> own = nights.computeIfAbsent(id, unused -> new ArrayList<>());
                    StoredNight landed = land(id, names.get(index));

                    assertThat(landed.headline().path("change").path("since").textValue())
                            .as("seed " + seed)
                            .isEqualTo(own.isEmpty() ? null : own.get(0));
                    own.add(0, landed.id());
                    assertThat(landed.history().newestFirst())
                            .map(StoredNight::id)
                            .containsSubsequence(own);
                    String lasting = landed.history().lastingName();
                    assertThat(lastingNames.computeIfAbsent(id, unused -> lasting))
                            .as("seed " + seed)
                            .isEqualTo(lasting);
                }
            }
            assertThat(lastingNames.values()).doesNotHaveDuplicates();
        }
    }

    private StoredNight land(String workspaceId, String name) {
        time += 1000;
        RowSet summary = new RowSet();
        if (workspaceId != null) {
            summary.add(WorkspaceFields.SCHEMA)
                    .set(WorkspaceFields.WORKSPACE_ID, workspaceId)
                    .set(WorkspaceFields.NAME, name);
        }
        Path file = folder.resolve("tonight.pqax");
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.finish(new CollectionInfo(null, null, null, null, time, time, 2L, false, false, 0L, 0L), summary);
        }
        Source source = new Source.Workspace("https://127.0.0.1", name, List.of());
        Target target = Target.of(source, CollectOptions.DEFAULT, AdviceSettings.DEFAULT);
        TargetJob job = TargetJob.of(target, new LocalStore(folder.resolve("out")), Clock.systemUTC(), JobLog.SILENT);
        job.followRename(target, file);
        job.store("night" + time, file);
        return job.land("night" + time, file);
    }
}
