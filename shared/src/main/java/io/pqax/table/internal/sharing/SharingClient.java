package io.pqax.table.internal.sharing;

import static io.pqax.format.Unknown.isKnown;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import io.pqax.table.SharingProfile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.delta.DeltaTable;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a Delta Sharing server shows one recipient. Throws {@link StorageException}. Safe for many threads. */
public final class SharingClient {
    /** The number changes with what {@link SharedFiles#actions} keeps. */
    private static final String PARSER = "sharing-files-1";

    private final SharingApi api;

    public SharingClient(SharingProfile profile, Traffic traffic) {
        this.api = new SharingApi(profile, traffic);
    }

    /** In ordinal order of share, schema and name. A share or schema that cannot be listed goes to {@code passedOver}. */
    public List<SharedTable> listTables(Consumer<Issue> passedOver) {
        List<List<String>> shares = api.names("shares").stream().map(List::of).toList();
        List<List<String>> schemas = expand(shares, share -> api.names("shares", share.get(0), "schemas"), passedOver);
        return expand(
                        schemas,
                        schema -> api.names("shares", schema.get(0), "schemas", schema.get(1), "tables"),
                        passedOver)
                .stream()
                .map(names -> new SharedTable(names.get(0), names.get(1), names.get(2)))
                .toList();
    }

    /** How a footprint names the place of a share. */
    public String location(String share) {
        return api.url("shares", share);
    }

    /** The newest version. One that the cache has costs one request, and its reader none until it is used. */
    public SharedSnapshot read(SharedTable table, ReadOptions options, ParseCache cache) {
        SignedFiles reader = new SignedFiles(api, table);
        Snapshot unchanged = cache.isOn() ? findCached(table, options, cache) : null;
        if (unchanged != null) {
            return new SharedSnapshot(unchanged, reader);
        }
        TableAnswer answer = api.query(table, "");
        reader.use(answer);
        byte[] files = answer.files().actions();
        if (cache.isOn() && isKnown(answer.version())) {
            cache.keep(PARSER, cacheKey(answer), files);
        }
        return new SharedSnapshot(snapshot(answer, files, options), reader);
    }

    /** Like {@link SharedSnapshot#reader}, for a process that did not read the table itself. */
    public RangeReader reader(SharedTable table) {
        return new SignedFiles(api, table);
    }

    private @Nullable Snapshot findCached(SharedTable table, ReadOptions options, ParseCache cache) {
        TableAnswer current;
        try {
            current = api.metadata(table);
        } catch (StorageException failure) {
            if (failure.isPassing()) {
                throw failure;
            }
            // Only the cache needs this request, and a server may refuse it for a table that it lets us query.
            return null;
        }
        byte[] cached = isKnown(current.version()) ? cache.find(PARSER, cacheKey(current)) : null;
        return cached == null ? null : snapshot(current, cached, options);
    }

    /** Each parent's names, followed by the name of each of its children. */
    private List<List<String>> expand(
            List<List<String>> parents, Function<List<String>, List<String>> children, Consumer<Issue> passedOver) {
        record Listed(List<String> names, List<Issue> issues) {}
        List<Listed> listings = new Workers(api.traffic().ceiling()).map(parents, parent -> {
            try {
                return new Listed(children.apply(parent), List.of());
            } catch (StorageException failure) {
                String path = String.join("/", parent) + "/";
                return new Listed(List.of(), List.of(Issue.of(IssueCode.FOLDER_NOT_LISTED, path, "", failure)));
            }
        });
        List<List<String>> expanded = new ArrayList<>();
        for (int index = 0; index < parents.size(); index++) {
            listings.get(index).issues().forEach(passedOver);
            for (String name : listings.get(index).names()) {
                List<String> names = new ArrayList<>(parents.get(index));
                names.add(name);
                expanded.add(names);
            }
        }
        return expanded;
    }

    private static Entry cacheKey(TableAnswer answer) {
        return new Entry(answer.identity(), Entry.Kind.FILE, 0, 0, answer.version());
    }

    /** A recipient sees neither the log nor the folder, so history and dead files stay unknown. */
    static Snapshot snapshot(TableAnswer answer, byte[] files, ReadOptions options) {
        ObjectNode table = SharingApi.JSON.createObjectNode().set("metaData", answer.metadata());
        if (answer.isDeltaFormat()) {
            table.set("protocol", answer.protocol());
        }
        ByteArrayOutputStream actions = new ByteArrayOutputStream();
        actions.writeBytes(table.toString().getBytes(StandardCharsets.UTF_8));
        actions.writeBytes(files);
        Snapshot snapshot = DeltaTable.fromActions(actions.toByteArray(), options);
        snapshot.table()
                .set(TableFields.SNAPSHOT_ID, isKnown(answer.version()) ? Long.toString(answer.version()) : null);
        if (!answer.isDeltaFormat()) {
            // This format gives only a selection of the properties, and the protocol of sharing instead of the table's.
            snapshot.table().set(TableFields.PROPERTIES, (Map<String, String>) null);
        }
        return snapshot;
    }
}
