package io.pqax.advice.internal.sql;

import io.pqax.advice.FindingRemedy;
import io.pqax.advice.FindingSubject;
import io.pqax.advice.Rule;
import io.pqax.advice.SourceLinks;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.settings.OwnSettings;
import io.pqax.advice.internal.settings.Vouch;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Gap;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.Field;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.facts.DeltaFeatures;
import io.pqax.internal.facts.DeltaRetention;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.Upkeep;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a proposal its SQL only on proof: that the table is the user's own to maintain, that the statement does what the
 * finding says and no more, and for a deletion that nothing else collected needs the files.
 */
public final class SqlPolicy {
    /**
     * How long statements stay safe. A file that was live at the collection cannot be vacuumed for {@link
     * #LEAST_RETENTION} after it, so the proof about the dead files holds that long. The rest is a margin.
     */
    public static final Duration SHELF_LIFE = Duration.ofDays(3);

    /** Delta's own safety check refuses less, because a running write may not have committed its files yet. */
    private static final Duration LEAST_RETENTION = Duration.ofDays(7);

    /** Spark's driver for OneLake takes no other character in a workspace's name. */
    private static final Pattern UNUSABLE_WORKSPACE = Pattern.compile("abfss?://[^/@]*[^\\w/@$-][^/@]*@");

    private final AdvisedSource source;
    private final SharedFolders sharedFolders;
    private final List<FindingSubject> possibleClones;

    public SqlPolicy(AdvisedSource source) {
        this.source = source;
        this.sharedFolders = new SharedFolders(source.tables());
        this.possibleClones = Stream.concat(
                        source.tables().stream()
                                .filter(table -> table.is(TableFields.MAY_BE_CLONE)
                                        && !isVouched(table.settings(), Vouch.NO_CLONE))
                                .map(Subject::name),
                        source.gaps().stream()
                                .filter(gap -> gap.mayHoldClone() && !isVouched(gap.settings(), Vouch.NO_CLONE))
                                .map(Gap::name))
                .toList();
    }

    /** What to do about each of a subject's findings. */
    public Map<Rule, FindingRemedy> decide(Subject subject, Map<Rule, Proposal> proposals) {
        Map<Rule, FindingRemedy> remedies = new EnumMap<>(Rule.class);
        Rule firstRewrite = null;
        for (Map.Entry<Rule, Proposal> each : mostThoroughFirst(proposals)) {
            Remedy kind = each.getValue().remedy();
            FindingRemedy remedy = decide(subject, each.getValue());
            boolean hasSql = !remedy.statements().isEmpty();
            if (subject.acceptance(each.getKey()).isPresent()) {
                remedy = remedy.withoutSql("The finding is accepted.");
            } else if (kind.rewrites() && firstRewrite == null) {
                firstRewrite = hasSql || kind == Remedy.REDESIGN ? each.getKey() : null;
            } else if (kind.rewrites() && firstRewrite != null && hasSql) {
                remedy = remedy.withoutSql(
                        "A table gets one rewrite at a time, and that of " + firstRewrite.id() + " comes first.");
            }
            remedies.put(each.getKey(), remedy);
        }
        return remedies;
    }

    /** One rewrite often cures several findings, and each adds storage until its old files can go. */
    private static List<Map.Entry<Rule, Proposal>> mostThoroughFirst(Map<Rule, Proposal> proposals) {
        return proposals.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<Rule, Proposal> each) ->
                                each.getKey().isGuardrail())
                        .thenComparing(each -> each.getValue().remedy())
                        .reversed())
                .toList();
    }

    private FindingRemedy decide(Subject subject, Proposal proposal) {
        if (!(subject instanceof AdvisedTable table)
                || proposal.remedy() == Remedy.BY_HAND
                || proposal.remedy() == Remedy.REDESIGN) {
            return refuse(proposal, List.of("This needs a person's decision."));
        }
        List<String> statements = Statements.of(table, proposal);
        if (statements.isEmpty()) {
            return refuse(proposal, List.of("There is no statement for this in the table's format."));
        }
        Objections objections = new Objections();
        objections.add(proposal.objection());
        checkOwnership(table, objections);
        checkAddress(table, statements, objections);
        if (proposal.remedy() == Remedy.OVERWRITE) {
            checkOverwrite(table, objections);
        }
        if (proposal.remedy().deletesDataFiles()) {
            checkDeletion(table, proposal, objections);
        }
        if (!objections.sentences.isEmpty()) {
            return refuse(proposal, objections.sentences);
        }
        Long startedAt = source.startedAt();
        if (startedAt != null && hasProof(table, proposal.remedy())) {
            long staleAt = startedAt + SHELF_LIFE.toMillis();
            return give(proposal, Statements.guard(table, startedAt, staleAt), statements, staleAt);
        }
        // A dry run changes nothing, and lists what such a footprint can only estimate.
        return proposal.remedy() == Remedy.VACUUM && !table.hasOwnFields()
                ? give(proposal, List.of(), statements.subList(0, 1), null)
                : refuse(
                        proposal,
                        List.of(
                                "This footprint does not record what would prove it safe. Collect again with this version."));
    }

    /** The other checks look for reasons against. This one asks whether the collector looked for them at all. */
    private static boolean hasProof(AdvisedTable table, Remedy remedy) {
        List<Field<?>> facts = new ArrayList<>(List.of(TableFields.IS_GENERATED_VIEW));
        if (table.isIceberg()) {
            facts.addAll(List.of(TableFields.IS_AT_RECORDED_LOCATION, TableFields.RETAINED_OUTSIDE_FILE_COUNT));
        }
        if (remedy.deletesDataFiles()) {
            facts.addAll(List.of(
                    TableFields.FOREIGN_FILE_COUNT, TableFields.NEEDED_FILE_COUNT, TableFields.RETENTION_CUTOFF));
        }
        if (remedy == Remedy.EXPIRE_SNAPSHOTS) {
            facts.addAll(List.of(TableFields.EXPIRY_CUTOFF, TableFields.SNAPSHOT_TIMESTAMP));
        }
        return facts.stream().allMatch(fact -> table.facts().get(fact) != null);
    }

    private static void checkOwnership(AdvisedTable table, Objections objections) {
        boolean isOwnItem = switch (table.itemKind()) {
            case LAKEHOUSE, STORAGE -> true;
            case OTHER_ITEM -> isVouched(table.settings(), Vouch.LAKEHOUSE);
            case WAREHOUSE, MIRRORED_DATABASE, SQL_DATABASE, SHARE -> false;
        };
        if (table.upkeep().kind() == Upkeep.Kind.MANAGED) {
            objections.add(table.upkeep().reason());
            return;
        }
        objections.addIf(
                !isOwnItem,
                "Its item is not known to be a lakehouse, and other items maintain themselves. Collect it by a name such as Sales.Lakehouse. Or, if it is one, "
                        + Vouch.LAKEHOUSE.instruction());
        objections.addIf(
                table.is(TableFields.MAY_BE_SHORTCUT) && !isVouched(table.settings(), Vouch.NO_SHORTCUT),
                "It may be a shortcut, which this kind of source shows as a plain folder. Collect it with --workspace. Or, if it is none, "
                        + Vouch.NO_SHORTCUT.instruction());
        objections.add(table.isDelta() ? DeltaFeatures.whyNotMaintainable(table.facts()) : null);
        objections.addIf(
                !table.facts().getOr(TableFields.IS_AT_RECORDED_LOCATION, true),
                "Its metadata records another location, as that of a copy does, and Iceberg's procedures would act there.");
        objections.addIf(
                table.measured().hasIssue(IssueCode.FOOTER_INVALID),
                "Some of its live files are damaged, and older versions may be needed to restore them.");
    }

    private void checkAddress(AdvisedTable table, List<String> statements, Objections objections) {
        String location = table.name().location();
        objections.addIf(location == null, "The footprint does not record its location.");
        objections.addIf(source.isObfuscated(), "The footprint is obfuscated, so its names are not the real ones.");
        objections.addIf(
                table.is(TableFields.IS_NAME_MASKED),
                "A value in its path is masked. Collect with --partition-values to get the SQL.");
        objections.addIf(
                table.isDelta()
                        && location != null
                        && UNUSABLE_WORKSPACE.matcher(location).lookingAt(),
                "Spark refuses a path with this workspace's name, and Fabric did not tell its id. Run pqax doctor to see why.");
        objections.addIf(
                statements.stream().anyMatch(statement -> statement.contains("${")),
                "A name holds a dollar sign and a brace, which Spark expands as a variable however it is quoted.");
    }

    private static void checkOverwrite(AdvisedTable table, Objections objections) {
        objections.addIf(
                Stream.of("delta.appendOnly", "delta.enableChangeDataFeed", "delta.enableRowTracking")
                        .anyMatch(key -> table.hasProperty(key, "true")),
                "The table is append-only or tracks changes, and an overwrite changes every row.");
        objections.addIf(
                DeltaFeatures.of(table.facts()).contains("clustering")
                        || !table.facts()
                                .getOr(TableFields.CLUSTERING_COLUMNS, List.of())
                                .isEmpty(),
                "An overwrite would remove the table's liquid clustering.");
        objections.addIf(
                table.is(TableFields.HAS_IDENTITY_COLUMN),
                "The table has an identity column, whose values an overwrite cannot keep.");
    }

    private void checkDeletion(AdvisedTable table, Proposal proposal, Objections objections) {
        objections.addIf(
                table.isDelta() && DeltaRetention.fileRetention(table.properties()) < LEAST_RETENTION.toMillis(),
                "The table's retention is under 7 days or cannot be read, so running writers and readers may need these files.");
        objections.addIf(
                sharedFolders.contains(table) || table.measured().hasIssue(IssueCode.NESTED_TABLE_NOT_READ),
                "It shares its folder with another table, which could lose its files.");
        double foreign = table.total(TableFields.FOREIGN_FILE_COUNT);
        objections.addIf(
                foreign > 0,
                "It would also delete " + Figures.count(foreign, "file")
                        + " that this table does not seem to own. Move them out of its folder.");
        objections.addIf(
                table.isIceberg() && table.total(TableFields.RETAINED_OUTSIDE_FILE_COUNT) > 0,
                "The table has imported files outside its folder, which a clean-up would delete where they came from.");
        objections.addIf(
                table.is(TableFields.IS_METADATA_GUESSED) && !isVouched(table.settings(), Vouch.CURRENT_METADATA),
                "The current metadata file was picked by its name, and only the catalog can confirm it. If it does, "
                        + Vouch.CURRENT_METADATA.instruction());
        if (table.total(TableFields.NEEDED_FILE_COUNT) > 0
                || table.total(TableFields.CLONED_FILE_COUNT) > 0
                || !source.links().clonesOf(table).isEmpty()) {
            List<FindingSubject> clones = table.clones();
            objections.add("It could delete files that a shallow clone still needs"
                    + (clones.isEmpty() ? "." : ": " + proposal.mention(clones) + "."));
            objections.addIf(
                    source.links().clonesOf(table).stream().anyMatch(SourceLinks.LinkedTable::isUnseen),
                    "A clone of an earlier night was not read this time. If it is gone, "
                            + Vouch.NO_CLONE.instruction());
        }
        // Whatever else this table needs, its own clean-up spares it.
        List<FindingSubject> unread = table.is(TableFields.MAY_BE_CLONE)
                ? possibleClones.stream()
                        .filter(other -> !other.equals(table.name()))
                        .toList()
                : possibleClones;
        if (!unread.isEmpty()) {
            objections.add("A clone may need these files, because " + proposal.mention(unread)
                    + " could not be read. Make that readable. Or, if it is no clone, " + Vouch.NO_CLONE.instruction());
        }
    }

    private static boolean isVouched(OwnSettings settings, Vouch fact) {
        return settings.vouched().contains(fact);
    }

    private static FindingRemedy give(
            Proposal proposal, List<String> guard, List<String> statements, @Nullable Long staleAt) {
        return new FindingRemedy(
                proposal.action(), guard, statements, null, staleAt, List.copyOf(proposal.cautions()), proposal.cost());
    }

    private static FindingRemedy refuse(Proposal proposal, List<String> reasons) {
        return give(proposal, List.of(), List.of(), null).withoutSql(String.join(" ", reasons));
    }

    /** All the reasons are given, so that one round of changes can meet them. */
    private static final class Objections {
        final List<String> sentences = new ArrayList<>();

        void add(@Nullable String sentence) {
            if (sentence != null) {
                sentences.add(sentence);
            }
        }

        void addIf(boolean holds, String sentence) {
            add(holds ? sentence : null);
        }
    }
}
