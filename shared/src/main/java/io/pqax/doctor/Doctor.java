package io.pqax.doctor;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.fabric.Fabric;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.internal.Workers;
import io.pqax.storage.Proxies;
import io.pqax.storage.RetryPolicy;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.sharing.SharedTable;
import io.pqax.table.internal.sharing.SharingClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Examines one source with the identity and options that its collection would have. It only reads. */
public final class Doctor {
    /** In place of a workspace's name: the first workspace that the identity sees stands for all. */
    private static final String EVERY_WORKSPACE = "*";

    private static final int IN_FLIGHT = 8;

    /** Somebody is waiting for the answer, so a failure is reported within seconds. */
    private static final RetryPolicy RETRIES =
            new RetryPolicy(4, Duration.ofSeconds(1), Duration.ofSeconds(20), Duration.ofSeconds(20));

    /** Once each item has had one table, more are tried up to this many reads. Fabric's API takes 8 of the 40. */
    private static final int READS_FOR_MORE_TABLES = 27;

    private final CollectOptions options;
    private final Storage storage;
    private final Redaction redaction;
    private final Checkup checkup;

    /** Among every workspace, one without tables is no mistake. */
    private boolean isOneOfMany;

    private Doctor(CollectOptions options, Storage storage, Redaction redaction) {
        this.options = options;
        this.storage = storage.counting(storage.traffic().apart(IN_FLIGHT, RETRIES));
        this.redaction = redaction;
        this.checkup = new Checkup(redaction);
    }

    /** Examines the source. The result is safe to paste in public unless {@code showsNames} is set. */
    public static Checkup examine(Source source, CollectOptions options, Storage storage, boolean showsNames) {
        Doctor doctor = new Doctor(options, storage, new Redaction(showsNames));
        doctor.examine(source);
        new FabricChecks(doctor.storage, doctor.checkup).checkModelFiles(options.fabric());
        return doctor.checkup;
    }

    private void examine(Source source) {
        if (!isReachable(source)) {
            return;
        }
        switch (source.kind()) {
            case WORKSPACE -> examineWorkspaces((Source.Workspace) source);
            case LOCAL -> examineItems(source, WorkspaceNames.UNKNOWN, Cure.FILE_PERMISSIONS, Cure.FILE_PERMISSIONS);
            case ADLS -> {
                boolean isInFabric = ItemKind.ofLocation(source.address() + "/") != ItemKind.STORAGE;
                examineFolder(source, ItemKind.STORAGE, isInFabric ? Cure.READ_ALL : Cure.BLOB_READER);
            }
            case MOUNT -> examineFolder(source, ItemKind.LAKEHOUSE, Cure.FILE_PERMISSIONS);
            case FOLDER -> examineFolder(source, ItemKind.STORAGE, Cure.FILE_PERMISSIONS);
            case SHARE -> examineShare(new SharingClient(((Source.Share) source).profile(), storage.traffic()));
        }
    }

    /** Checks what comes before the first request. */
    private boolean isReachable(Source source) {
        switch (source.kind()) {
            case WORKSPACE, ADLS -> {
                if (checkup.add(proxy(source)).isWhole()) {
                    checkup.add(SignIn.check(storage));
                }
            }
            case LOCAL, MOUNT, FOLDER -> checkLocale();
            case SHARE -> checkup.add(proxy(source));
        }
        return checkup.isWhole();
    }

    private void examineWorkspaces(Source.Workspace given) {
        Source.Workspace workspace = given;
        if (given.workspace().equals(EVERY_WORKSPACE)) {
            List<String> seen;
            try {
                seen = storage.containers(given.endpoint());
            } catch (StorageException failure) {
                checkup.add(DoctorCheck.failed("workspaces", failure, Cure.TENANT_SETTING, Cure.WORKSPACE_ROLE));
                return;
            }
            if (seen.isEmpty()) {
                checkup.add(DoctorCheck.failed("workspaces", "The identity sees none.", Cure.WORKSPACE_ROLE));
                return;
            }
            checkup.add(
                    DoctorCheck.ok("workspaces", "The identity sees " + seen.size() + ". Only the first is examined."));
            isOneOfMany = true;
            workspace = new Source.Workspace(given.endpoint(), seen.get(0), List.of());
        }
        Fabric fabric = new Fabric(options.fabric(), storage);
        WorkspaceNames names = fabric.identify(workspace.address());
        examineItems(workspace, names, Cure.TENANT_SETTING, Cure.READ_ALL);
        new FabricChecks(storage, checkup).check(fabric.apiOrigin(workspace.address()), names);
    }

    private void examineItems(Source source, WorkspaceNames names, Cure ifWorkspaceDenied, Cure ifItemDenied) {
        WritableStore workspace = storage.open(source.address());
        List<String> folders = new ArrayList<>(names.spelledLike(source.name(), source.items()));
        boolean areNamed = !folders.isEmpty();
        if (!areNamed) {
            try {
                workspace.children("").stream()
                        .filter(entry -> !entry.isFile())
                        .forEach(entry -> folders.add(entry.path()));
            } catch (StorageException failure) {
                Cure ifMissing = source instanceof Source.Local ? Cure.LOCATION : Cure.WORKSPACE_ROLE;
                checkup.add(DoctorCheck.failed("workspace", failure, ifWorkspaceDenied, ifMissing));
                return;
            }
            checkup.add(DoctorCheck.ok("workspace", "It was listed, and has " + folders.size() + " items."));
        }
        folders.sort(Comparator.comparing(names::namedFolder));
        Map<ItemKind, Integer> numbers = new EnumMap<>(ItemKind.class);
        List<TableProbe> probes = new ArrayList<>();
        Map<String, String> othersByType = new TreeMap<>();
        for (String folder : folders) {
            String named = names.namedFolder(folder);
            FabricItem item = FabricItem.ofFolder("", "", named);
            if (!item.mayHoldTables()) {
                othersByType.putIfAbsent(item.type(), folder);
                continue;
            }
            ItemKind kind = ItemKind.ofFolder(named);
            String name = kind == ItemKind.OTHER_ITEM ? named : named.substring(0, named.lastIndexOf('.'));
            String subject =
                    redaction.subject(kind.label().replace("OneLake ", ""), numbers.merge(kind, 1, Integer::sum), name);
            WritableStore store = workspace.at(folder);
            probes.add(new TableProbe(subject, name, kind, store, options.selection(), ifItemDenied));
        }
        othersByType.forEach((type, folder) -> listOther(type, workspace.at(folder)));
        tryTables(probes, areNamed);
    }

    /** A workspace can have notebooks and reports by the hundred, so one stands for its type. */
    private void listOther(String type, WritableStore item) {
        try {
            TableProbe.firstPage(item, "");
        } catch (StorageException failure) {
            if (!failure.isMissing()) {
                checkup.add(DoctorCheck.failed("an item of the type " + type, failure, Cure.LEAVE_OUT, Cure.LEAVE_OUT));
            }
        }
    }

    private void examineFolder(Source source, ItemKind kind, Cure ifDenied) {
        WritableStore store = storage.open(source.address());
        tryTables(List.of(new TableProbe("folder", source.name(), kind, store, options.selection(), ifDenied)), true);
    }

    private void tryTables(List<TableProbe> probes, boolean areNamed) {
        new Workers(IN_FLIGHT).forEach(probes.size(), index -> probes.get(index).start(areNamed));
        for (int turn = 0;
                storage.traffic().requests() < READS_FOR_MORE_TABLES
                        && probes.stream().anyMatch(TableProbe::hasUntried);
                turn++) {
            probes.get(turn % probes.size()).tryAnother();
        }
        Map<String, String> observations = new TreeMap<>();
        for (TableProbe probe : probes) {
            probe.checks().forEach(checkup::add);
            observations.putAll(probe.observations());
        }
        if (!isOneOfMany && probes.stream().noneMatch(TableProbe::mayHaveTables)) {
            checkup.add(DoctorCheck.failed("tables", "None was found.", Cure.NO_TABLE));
        }
        observations.forEach((question, answer) -> checkup.add(DoctorCheck.ok(question, answer)));
    }

    private void examineShare(SharingClient client) {
        List<Issue> issues = new ArrayList<>();
        try {
            List<SharedTable> tables = client.listTables(issues::add);
            tables.stream()
                    .findFirst()
                    .ifPresent(
                            first -> issues.addAll(client.read(first, new ReadOptions(1, 0, 0, false), ParseCache.OFF)
                                    .snapshot()
                                    .issues()));
            checkup.add(
                    issues.isEmpty()
                            ? DoctorCheck.ok("share", "Tables listed: " + tables.size() + ". The first was read.")
                            : DoctorCheck.failed(
                                    "share",
                                    "It gave the issue " + issues.get(0).code().label() + ".",
                                    Cure.SHARE_PROFILE));
        } catch (StorageException failure) {
            String detail =
                    failure.status() == 0 ? failure.getMessage() : "The server answered " + failure.status() + ".";
            checkup.add(DoctorCheck.failed("share", detail, failure.isPassing() ? Cure.NETWORK : Cure.SHARE_PROFILE));
        }
    }

    private static DoctorCheck proxy(Source source) {
        String host = source.address().replaceFirst("(?s)^\\w+://([^/]*@)?([^/:]*).*", "$2");
        try {
            return DoctorCheck.ok("proxy", Proxies.applyTo(host) ? "Requests go through one." : "None is used.");
        } catch (StorageException malformed) {
            return DoctorCheck.failed("proxy", "HTTPS_PROXY is not understood.", Cure.PROXY);
        }
    }

    /** Windows names files in UTF-16 whatever this property says. */
    private void checkLocale() {
        if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))
                && !System.getProperty("os.name").startsWith("Windows")) {
            checkup.add(DoctorCheck.failed("locale", "File names are not read as UTF-8.", Cure.LOCALE));
        }
    }
}
