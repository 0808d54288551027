package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.storage.RangeReader;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.TableFormats.Unmarked;
import io.pqax.table.internal.sharing.SharedSnapshot;
import io.pqax.table.internal.sharing.SharedTable;
import io.pqax.table.internal.sharing.SharingClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables that a Delta Sharing server shows. Each share is a source, and a table's namespace is its schema. */
record SharedLake(SharingClient client, CollectOptions options, String server) implements Lake {
    /** The server names its tables, and lists each one's files when it is read. */
    @Override
    public ListingProgress list(int step) {
        return ListingProgress.DONE;
    }

    @Override
    public Discovered discover() {
        List<Issue> issues = new ArrayList<>();
        List<TableRef> tables = client.listTables(issues::add).stream()
                .map(this::refer)
                .filter(table -> options.selection().takes(table.item().name(), table.names()))
                .toList();
        return new Discovered(tables, issues, false);
    }

    @Override
    public OpenedTable read(TableRef table, ParseCache cache) {
        SharedSnapshot shared = client.read(shared(table), options.read(), cache);
        return new OpenedTable(shared.snapshot(), SharedSnapshot::entry, shared.reader(), null);
    }

    @Override
    public RangeReader files(TableRef table) {
        return client.reader(shared(table));
    }

    @Override
    public Ledger ledger(List<TableRef> tables, Set<String> outsideFiles) {
        return Ledger.EMPTY;
    }

    private TableRef refer(SharedTable table) {
        String share = client.location(table.share());
        String folder = "schemas/" + table.schema() + "/tables/" + table.name();
        String location = share + "/" + folder;
        return new TableRef(
                new Item(
                        ItemKind.SHARE,
                        server,
                        table.share(),
                        share,
                        share,
                        Map.of(),
                        Item.Layout.NO_TABLES,
                        Item.Shortcuts.SHOWN),
                folder,
                new TableRef.Site(location, location, ItemKind.SHARE, Item.Shortcuts.SHOWN),
                List.of(table.schema(), table.name()),
                Unmarked.MISSING_LOG,
                Set.of(),
                Set.of(),
                0,
                null);
    }

    private static SharedTable shared(TableRef table) {
        return new SharedTable(table.item().name(), table.namespace().get(0), table.name());
    }
}
