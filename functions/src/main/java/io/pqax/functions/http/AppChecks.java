package io.pqax.functions.http;

import io.pqax.doctor.Checkup;
import io.pqax.doctor.Cure;
import io.pqax.doctor.DoctorCheck;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.footprints.ExportFunctions;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.time.Duration;
import java.util.UUID;

/** The doctor's checks of what the app itself writes to. Each removes the small file that it wrote. */
record AppChecks(App app) {
    private static final String OWN_STORAGE = "the app's storage";
    private static final String EXPORT = "export";
    private static final String SUBSCRIPTION = "blob subscription";
    private static final byte[] CONTENT = {1};

    /** With the usual waits between retries this is a minute, which a cold start of the trigger can take. */
    private static final int WAITS_FOR_TRIGGER = 12;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

    void addTo(Checkup checkup) {
        DoctorCheck ownStorage = ownStorage();
        checkup.add(ownStorage).add(export()).add(topic());
        if (!app.settings().hasBlobEvents()) {
            checkup.add(DoctorCheck.ok(
                    SUBSCRIPTION, "There is none, as PQAX_BLOB_EVENTS says. The app looks for footprints itself."));
        } else if (ownStorage.cure() == null) {
            checkup.add(subscription());
        }
    }

    private DoctorCheck ownStorage() {
        String file = probeName();
        for (Container container : Container.values()) {
            try {
                if (container != Container.EXPORT) {
                    app.store(container).put(file, CONTENT);
                    app.store(container).delete(file);
                }
            } catch (StorageException failure) {
                return DoctorCheck.failed(
                        OWN_STORAGE + ", " + container.label(), failure, Cure.OWN_STORAGE, Cure.OWN_STORAGE);
            }
        }
        return DoctorCheck.ok(OWN_STORAGE, "Each container can be written.");
    }

    /** A lakehouse takes only folders directly below {@code Tables}. */
    private DoctorCheck export() {
        WritableStore destination = app.store(Container.EXPORT);
        String folder = probeName();
        try {
            destination.putIfAbsent(folder + "/probe", CONTENT);
            boolean isCreatedTwice = destination.putIfAbsent(folder + "/probe", new byte[] {2});
            destination.deleteFolder(folder);
            return isCreatedTwice
                    ? DoctorCheck.failed(
                            EXPORT,
                            "The destination ignores If-None-Match, so a commit can replace another.",
                            Cure.EXPORT_ELSEWHERE)
                    : DoctorCheck.ok(EXPORT, "The destination can be written, and creates a file only once.");
        } catch (StorageException failure) {
            DoctorCheck check = DoctorCheck.failed(EXPORT, failure, Cure.EXPORT_ROLE, Cure.EXPORT_PATH);
            return check.cure() == Cure.LEAVE_OUT
                    ? DoctorCheck.failed(EXPORT, check.detail(), Cure.EXPORT_PATH)
                    : check;
        }
    }

    private DoctorCheck topic() {
        if (app.settings().topicEndpoint() == null) {
            return DoctorCheck.ok("topic", "None is set, so no event is published.");
        }
        return app.events()
                .whyUnusable()
                .map(cause -> DoctorCheck.failed("topic", cause, Cure.TOPIC))
                .orElse(DoctorCheck.ok("topic", "It accepts the app's identity."));
    }

    /** The app may not read its subscription, but it can see whether the trigger is called. */
    private DoctorCheck subscription() {
        WritableStore footprints = app.store(Container.FOOTPRINTS);
        String probe = ExportFunctions.PROBE_PREFIX + UUID.randomUUID() + ".pqax";
        Duration patience = app.scanned().traffic().retryPolicy().longestWait().multipliedBy(WAITS_FOR_TRIGGER);
        try {
            footprints.put(probe, CONTENT);
            if (disappears(footprints, probe, patience)) {
                return DoctorCheck.ok(SUBSCRIPTION, "A new file in footprints reached the trigger.");
            }
            footprints.delete(probe);
            return DoctorCheck.failed(
                    SUBSCRIPTION,
                    "A new file in footprints did not reach the trigger within " + patience.toSeconds() + " seconds.",
                    Cure.SUBSCRIPTION);
        } catch (StorageException failure) {
            return DoctorCheck.failed(SUBSCRIPTION, failure, Cure.OWN_STORAGE, Cure.OWN_STORAGE);
        }
    }

    private static boolean disappears(WritableStore store, String file, Duration patience) {
        try {
            for (long looks = patience.dividedBy(BETWEEN_LOOKS); looks > 0; looks--) {
                Thread.sleep(BETWEEN_LOOKS.toMillis());
                store.describe(file);
            }
        } catch (StorageException failure) {
            if (!failure.isMissing()) {
                throw failure;
            }
            return true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private static String probeName() {
        return "_doctor-" + UUID.randomUUID();
    }
}
