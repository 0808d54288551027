package io.pqax.functions.nights;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.estate.Estate;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.footprints.OwnBlob;
import io.pqax.internal.Json;
import io.pqax.report.EstatePage;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import io.pqax.storage.internal.Uris;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The latest estate, as the files that the API hands over: for the whole, and for each team. */
public record StoredEstate(App app) {
    static final String OUTBOX = "estate/told";
    private static final String WHOLE = "estate/whole";
    private static final String TEAMS = "estate/teams";

    public enum Part {
        SUMMARY("estate.json"),
        FINDINGS("findings.json"),
        REPORT("estate.html");

        private final String file;

        Part(String file) {
            this.file = file;
        }
    }

    /**
     * Where a part is stored, if it is.
     *
     * @param team null for the whole estate
     */
    public OwnBlob blob(Part part, @Nullable String team) {
        return new OwnBlob(app, Container.RUNS, folderOf(team) + "/" + part.file);
    }

    void replace(Estate estate) {
        Set<String> current = new HashSet<>();
        for (String team : estate.teams()) {
            Estate own = estate.ofTeam(team);
            put(own, EstatePage.of(own), team);
            current.add(folderOf(team));
        }
        put(estate, EstatePage.of(estate).withTeamLinks(team -> "report?team=" + Uris.escape(team)), null);
        WritableStore store = app.store(Container.RUNS);
        OwnFiles.ifThere(() -> store.children(TEAMS)).orElse(List.of()).stream()
                .map(folder -> TEAMS + "/" + folder.name())
                .filter(folder -> !current.contains(folder))
                .forEach(store::deleteFolder);
    }

    private void put(Estate estate, EstatePage page, @Nullable String team) {
        WritableStore folder = app.store(Container.RUNS).at(folderOf(team));
        StringWriter html = new StringWriter();
        page.write(html);
        folder.put(Part.REPORT.file, html.toString().getBytes(UTF_8));
        folder.put(Part.FINDINGS.file, estate.findingsJson().toText().getBytes(UTF_8));
        folder.put(Part.SUMMARY.file, Json.bytes(estate.json()));
    }

    private static String folderOf(@Nullable String team) {
        return team == null
                ? WHOLE
                : TEAMS + "/"
                        + UUID.nameUUIDFromBytes(team.toLowerCase(Locale.ROOT).getBytes(UTF_8));
    }
}
