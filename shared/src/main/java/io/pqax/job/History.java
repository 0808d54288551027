package io.pqax.job;

import io.pqax.advice.SourceLinks;
import io.pqax.internal.Json;
import io.pqax.job.internal.LocalCopies;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The nights of one target: a folder of footprints, each with the small files made of it. A footprint has landed once
 * it has a headline, which is written last. A headline's name holds its time, so that one listing gives the order.
 *
 * @param root holds the folders of all targets
 */
public record History(WritableStore root, String folder) {
    static final String HEADLINES = "summaries";
    static final String EXPORT_MARKS = "exported";

    private static final String FORMER = "former-folders.json";
    private static final String OWN_LINKS = "links.json";
    private static final String OTHERS_LINKS = "links-of-others.json";
    private static final Pattern HEADLINE_NAME = Pattern.compile("(\\d{1,18})_(.+)\\.json");
    private static final Pattern MARK_PATH = Pattern.compile("(.+/)?" + EXPORT_MARKS + "/([^/]+)\\.done");

    /**
     * @param leftAt the folders that held this history before, each with the time at which it left them
     * @param lastingName what the export calls it
     */
    record FormerFolders(Map<String, Long> leftAt, String lastingName) {
        static FormerFolders none(String lastingName) {
            return new FormerFolders(Map.of(), lastingName);
        }

        FormerFolders and(String folder, long time) {
            Map<String, Long> more = new TreeMap<>(leftAt);
            more.merge(folder, time, Math::max);
            return new FormerFolders(more, lastingName);
        }
    }

    public WritableStore store() {
        return root.at(folder);
    }

    /** With the nights that were stored under the target's former names. */
    public List<StoredNight> newestFirst() {
        List<Entry> listed = OwnFiles.list(store(), HEADLINES);
        List<StoredNight> nights = new ArrayList<>(nightsAmong(listed));
        if (listed.stream().anyMatch(entry -> entry.name().equals(FORMER))) {
            formerFolders()
                    .leftAt
                    .forEach((former, leftAt) -> new History(root, former)
                            .ownNights().stream()
                                    .filter(night -> !former.equals(folder) && night.collectedAt() < leftAt)
                                    .forEach(nights::add));
        }
        nights.sort(StoredNight.BY_TIME.reversed());
        return nights;
    }

    public Optional<StoredNight> latest() {
        return newestFirst().stream().findFirst();
    }

    public Optional<StoredNight> find(String id) {
        return newestFirst().stream().filter(night -> night.id().equals(id)).findFirst();
    }

    /** Newest first. */
    public List<StoredNight> before(StoredNight night) {
        return before(night, newestFirst());
    }

    static List<StoredNight> before(StoredNight night, List<StoredNight> nights) {
        return nights.stream()
                .filter(other -> !other.id().equals(night.id()) && StoredNight.BY_TIME.compare(other, night) < 0)
                .toList();
    }

    /** Gives the footprint of this id to {@code work} as a local file, whether it has landed or not. */
    public <T> T withFile(String id, Function<Path, T> work) {
        return LocalCopies.use(
                List.of(new LocalCopies.StoredFile(store(), StoredNight.fileOf(id))),
                copies -> work.apply(copies.get(0)));
    }

    /** Drops the headlines of the files that had this id, except that of {@code keep}. */
    public void forget(String id, @Nullable StoredNight keep) {
        ownNights().stream()
                .filter(night -> night.id().equals(id) && !night.equals(keep))
                .forEach(night -> store().delete(night.headlineFile()));
    }

    /** The footprints at any depth below the folder that were not exported as they now are, oldest first. */
    public List<Entry> unexported() {
        List<Entry> footprints = new ArrayList<>();
        Map<String, Long> markedAt = new HashMap<>();
        OwnFiles.ifThere(() -> {
            store().walk("", entry -> {
                Matcher mark = MARK_PATH.matcher(entry.path());
                synchronized (footprints) {
                    if (mark.matches()) {
                        markedAt.put(StoredNight.fileOf(mark.replaceFirst("$1$2")), entry.modifiedAt());
                    } else if (entry.path().endsWith(StoredNight.SUFFIX)) {
                        footprints.add(entry);
                    }
                }
            });
            return footprints;
        });
        return footprints.stream()
                .filter(file -> markedAt.getOrDefault(file.path(), Long.MIN_VALUE) < file.modifiedAt())
                .sorted(Comparator.comparingLong(Entry::modifiedAt).thenComparing(Entry::path))
                .toList();
    }

    /** Marks as exported those of the nights {@code ids} whose footprints an export holds, and returns their ids. */
    public List<String> markIfAmong(Set<String> ids, Set<String> exportedFootprints) {
        List<String> found = ownNights().stream()
                .filter(night -> ids.contains(night.id()))
                .filter(night -> exportedFootprints.contains(night.footprintId()))
                .map(StoredNight::id)
                .toList();
        found.forEach(this::markExported);
        return found;
    }

    /** Whether the footprint of this id was exported as it now is. */
    public boolean isExported(String id) {
        return OwnFiles.ifThere(() -> store().describe(markOf(id)).modifiedAt()
                        >= store().describe(StoredNight.fileOf(id)).modifiedAt())
                .orElse(false);
    }

    void markExported(String id) {
        store().put(markOf(id), new byte[0]);
    }

    /** For a collection of a part of a source, whose advice must spare the clones that other collections know. */
    public void learnClonesFrom(List<History> others) {
        Map<String, SourceLinks> known = new TreeMap<>();
        others.forEach(other -> known.putAll(other.linksOfOthers().byTarget()));
        others.forEach(other -> other.links().ifPresent(links -> known.put(other.folder, links)));
        known.replaceAll((target, links) -> links.clones());
        known.values().removeIf(links -> links.tables().isEmpty());
        if (!known.isEmpty()) {
            storeLinksOfOthers(new OthersLinks(known, Map.of()));
        }
    }

    /** From now on, these folders' nights belong to this history, and no others' do. */
    void continueFrom(FormerFolders past) {
        store().put(HEADLINES + "/" + FORMER, Json.bytes(past));
    }

    /** The folder in which the history began. Unlike its present one, that outlasts a rename. */
    String lastingName() {
        return formerFolders().lastingName;
    }

    /** What other sources need to know of the latest night. */
    Optional<SourceLinks> links() {
        return OwnFiles.findJson(store(), OWN_LINKS, SourceLinks.class);
    }

    void storeLinks(SourceLinks links) {
        store().put(OWN_LINKS, Json.bytes(links));
    }

    /** What other sources hold that concerns this one, as of the last run. */
    OthersLinks linksOfOthers() {
        return OwnFiles.findJson(store(), OTHERS_LINKS, OthersLinks.class).orElse(OthersLinks.NONE);
    }

    void storeLinksOfOthers(OthersLinks others) {
        store().put(OTHERS_LINKS, Json.bytes(others));
    }

    List<StoredNight> ownNights() {
        return nightsAmong(OwnFiles.list(store(), HEADLINES));
    }

    private static String markOf(String id) {
        return EXPORT_MARKS + "/" + id + ".done";
    }

    FormerFolders formerFolders() {
        return OwnFiles.findJson(store(), HEADLINES + "/" + FORMER, FormerFolders.class)
                .orElse(FormerFolders.none(folder));
    }

    private List<StoredNight> nightsAmong(List<Entry> headlines) {
        return headlines.stream()
                .map(entry -> HEADLINE_NAME.matcher(entry.name()))
                .filter(Matcher::matches)
                .map(name -> new StoredNight(this, name.group(2), Long.parseLong(name.group(1))))
                .toList();
    }
}
