package io.pqax.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.estate.Estate;
import io.pqax.report.internal.HtmlPage;
import io.pqax.report.internal.PageData;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** One self-contained HTML page about an estate, or about one team's part of it. */
public final class EstatePage {
    private static final int LONGEST_STEM = 40;

    private final Estate estate;
    private final Map<String, String> teamLinks;

    private EstatePage(Estate estate, Map<String, String> teamLinks) {
        this.estate = estate;
        this.teamLinks = teamLinks;
    }

    public static EstatePage of(Estate estate) {
        return new EstatePage(estate, Map.of());
    }

    /** A name that is safe in any file system and URL, and that no other team's page has. */
    public static String fileNameOf(String team) {
        String stem = team.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String hash = UUID.nameUUIDFromBytes(team.getBytes(UTF_8)).toString().substring(0, 8);
        String name = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + "-" + hash;
        return name.replaceAll("-+", "-").replaceFirst("^-", "") + ".html";
    }

    /**
     * Links each team to its own page.
     *
     * @param linkOfTeam gives the address of a team's own page, relative to this one
     */
    public EstatePage withTeamLinks(UnaryOperator<String> linkOfTeam) {
        Map<String, String> links = new TreeMap<>();
        estate.teams().forEach(team -> links.put(team, linkOfTeam.apply(team)));
        return new EstatePage(estate, links);
    }

    /** Replaces the file in one step, so that nobody opens half of it. */
    public void write(Path file) {
        HtmlPage.write(data(), file);
    }

    /** The page declares UTF-8. The writer stays open. */
    public void write(Writer out) {
        HtmlPage.write(data(), out);
    }

    private PageData data() {
        return new PageData(estate, teamLinks, null);
    }
}
