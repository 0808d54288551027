package io.pqax.collect;

import io.pqax.collect.TableRef.Role;
import io.pqax.sharing.SharedSnapshot;
import io.pqax.sharing.SharedTable;
import io.pqax.sharing.SharingClient;
import io.pqax.snapshot.Issue;
import io.pqax.snapshot.ParseCache;
import io.pqax.storage.RangeReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables that a Delta Sharing server shows. Each share is a source, and a table's namespace is its schema. */
record SharedLake(SharingClient client, CollectOptions options) implements Lake {
    @Override
    public Found discover() {
        List<Issue> issues = new ArrayList<>();
        List<TableRef> tables = client.listTables(issues::add).stream()
                .map(this::refer)
                .filter(table -> options.selection().takes(table.item().name(), table.names()))
                .toList();
        return new Found(tables, issues);
    }

    @Override
    public Reading read(TableRef table, HeapGate gate, ParseCache cache) {
        SharedSnapshot shared = client.read(shared(table), options.read(), cache);
        return new Reading(shared.snapshot(), file -> SharedSnapshot.entry(file).version(), shared.reader(), null);
    }

    /** A server names its tables, so none is ever presumed. */
    @Override
    public Found search(TableRef folder) {
        return Found.NOTHING;
    }

    @Override
    public RangeReader files(TableRef table) {
        return client.reader(shared(table));
    }

    private TableRef refer(SharedTable table) {
        String location = client.location(table.share());
        return new TableRef(
                new Item("Delta Sharing", table.share(), location, location, Map.of()),
                "schemas/" + table.schema() + "/tables/" + table.name(),
                List.of(table.schema(), table.name()),
                Role.LOGGED,
                false);
    }

    private static SharedTable shared(TableRef table) {
        return new SharedTable(table.item().name(), table.namespace().get(0), table.name());
    }
}
