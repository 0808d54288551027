package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.internal.HeapGate;
import io.pqax.storage.RangeReader;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.sharing.SharedSnapshot;
import io.pqax.table.internal.sharing.SharedTable;
import io.pqax.table.internal.sharing.SharingClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables that a Delta Sharing server shows. Each share is a source, and a table's namespace is its schema. */
public record SharedLake(SharingClient client, CollectOptions options) implements Lake {
    @Override
    public Discovered discover() {
        List<Issue> issues = new ArrayList<>();
        List<TableRef> tables = client.listTables(issues::add).stream()
                .map(this::refer)
                .filter(table -> options.selection().takes(table.item().name(), table.names()))
                .toList();
        return new Discovered(tables, issues);
    }

    @Override
    public OpenedTable read(TableRef table, HeapGate gate, ParseCache cache) {
        SharedSnapshot shared = client.read(shared(table), options.read(), cache);
        return new OpenedTable(
                shared.snapshot(), file -> SharedSnapshot.entry(file).version(), shared.reader(), null);
    }

    /** A server names its tables, so none is ever presumed. */
    @Override
    public Discovered search(TableRef folder) {
        return Discovered.NOTHING;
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
