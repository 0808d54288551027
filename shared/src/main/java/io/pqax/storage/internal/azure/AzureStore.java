package io.pqax.storage.internal.azure;

import io.pqax.storage.Entry;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Tier;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.StorePaths;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A folder of OneLake, ADLS Gen2 or Blob Storage. Reads are built by hand, at half the cost of the SDK's. */
record AzureStore(AzureClient client, Address address) implements WritableStore {
    private static final int DOWNLOAD_BYTES = 8 << 20;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    @Override
    public String location() {
        return address.location();
    }

    @Override
    public AzureStore at(String folder) {
        return new AzureStore(client, address.at(folder));
    }

    @Override
    public List<Entry> children(String folder) {
        Map<String, Entry> byName = new TreeMap<>();
        // A flat account can have a blob and a prefix of one name. An empty blob then only stands for the folder.
        at(folder)
                .list(
                        false,
                        entry -> byName.merge(entry.path(), entry, (first, second) -> first.isFile() ? second : first));
        return List.copyOf(byName.values());
    }

    @Override
    public void walk(String folder, Consumer<Entry> action) {
        List<String> shortcuts = new ArrayList<>();
        at(folder).list(true, entry -> {
            if (entry.kind() == Kind.FOLDER
                    || (!shortcuts.isEmpty() && shortcuts.stream().anyMatch(entry.path()::startsWith))) {
                return;
            }
            if (entry.kind() == Kind.SHORTCUT) {
                // It comes before what it holds, should the listing enter it.
                shortcuts.add(entry.path() + "/");
            }
            action.accept(entry);
        });
    }

    @Override
    public @Nullable String page(String folder, boolean isRecursive, String continuation, Consumer<Entry> action) {
        ListingPage page = at(folder).fetch(isRecursive, /* withDeleted= */ true, continuation);
        page.entries().forEach(action);
        return page.continuation().isEmpty() ? null : page.continuation();
    }

    @Override
    public void expectManyReads() {
        client.traffic().connectAhead(address.url());
    }

    @Override
    public boolean sharesPages() {
        return true;
    }

    @Override
    public boolean showsTiers() {
        return address.isFlat();
    }

    @Override
    public boolean showsShortcuts() {
        return !(address.isFlat() && address.isOneLake());
    }

    @Override
    public AzureStore withTiers() {
        return new AzureStore(client, address.flat());
    }

    @Override
    public byte[] read(String path) {
        Address file = address.at(path);
        return client.send(file, Request.of("GET", file.url(), file.label()).allowing(LONGEST_ARRAY), Reply::body);
    }

    @Override
    public byte[] read(String path, long offset, int length) {
        Address file = address.at(path);
        if (offset < 0 || length < 0) {
            throw StorePaths.tooShort();
        }
        if (length == 0) {
            return new byte[0];
        }
        return client.send(
                file, Request.range(file.url(), file.label(), offset, length), reply -> reply.range(offset, length));
    }

    @Override
    public Entry describe(String path) {
        Entry entry = at(path).head();
        if (!entry.isFile()) {
            throw new StorageException(Reason.MISSING, "There is no such file: it is a folder.");
        }
        return entry;
    }

    @Override
    public void download(String path, Path file) {
        Entry before = describe(path);
        try (OutputStream output = Files.newOutputStream(file)) {
            for (long offset = 0; offset < before.size(); offset += DOWNLOAD_BYTES) {
                output.write(read(path, offset, (int) Math.min(DOWNLOAD_BYTES, before.size() - offset)));
            }
        } catch (IOException failure) {
            throw LocalStore.explain(failure);
        }
        if (describe(path).version() != before.version()) {
            throw new StorageException(Reason.FAILED, "The file was replaced while it was being read.");
        }
    }

    @Override
    public void put(String path, byte[] content) {
        write(path, new ByteArrayInputStream(content), true);
    }

    @Override
    public boolean putIfAbsent(String path, byte[] content) {
        return write(path, new ByteArrayInputStream(content), false);
    }

    @Override
    public boolean uploadIfAbsent(String path, Path file) {
        try (InputStream content = Files.newInputStream(file)) {
            return write(path, content, false);
        } catch (IOException failure) {
            throw LocalStore.explain(failure);
        }
    }

    @Override
    public void delete(String path) {
        new AzureWriter(client, address.at(path)).delete();
    }

    @Override
    public void deleteFolder(String folder) {
        new AzureWriter(client, address.at(folder)).deleteFolder();
    }

    @Override
    public String toString() {
        return location();
    }

    /** Whether a blob of this folder's name stands for it. */
    boolean isMarkedAsFolder() {
        try {
            return !head().isFile();
        } catch (StorageException failure) {
            if (failure.isMissing()) {
                return false;
            }
            throw failure;
        }
    }

    private boolean write(String path, InputStream content, boolean replace) {
        try {
            return new AzureWriter(client, address.at(path)).write(content, replace);
        } catch (IOException failure) {
            throw LocalStore.explain(failure);
        }
    }

    /** Every file, folder and shortcut. On a flat account a folder can come twice. */
    void list(boolean isRecursive, Consumer<Entry> action) {
        ListingPage.forEachEntry(next -> fetch(isRecursive, /* withDeleted= */ false, next), action);
    }

    /** A page without the entry of the listed folder itself. */
    private ListingPage fetch(boolean isRecursive, boolean withDeleted, String continuation) {
        ListingPage page = address.isFlat()
                ? BlobListing.paths(client, address, isRecursive, withDeleted, continuation)
                : DfsListing.paths(client, address, isRecursive, continuation);
        boolean isWhollyEmpty = page.entries().isEmpty()
                && continuation.isEmpty()
                && page.continuation().isEmpty();
        if (isWhollyEmpty && address.isFlat() && !address.folder().isEmpty() && !isMarkedAsFolder()) {
            throw new StorageException(Reason.MISSING, "There is no such folder.");
        }
        if (page.entries().stream().anyMatch(entry -> entry.path().isEmpty() && entry.isFile())) {
            throw new StorageException(Reason.MISSING, "There is no such folder: it is a file.");
        }
        return new ListingPage(
                page.entries().stream().filter(entry -> !entry.path().isEmpty()).toList(), page.continuation());
    }

    private Entry head() {
        String name = Entry.nameOf(address.folder());
        return client.send(address, Request.of("HEAD", address.url(), address.label()), reply -> {
            if ("directory".equals(reply.header("x-ms-resource-type"))
                    || Boolean.parseBoolean(reply.header("x-ms-meta-hdi_isfolder"))) {
                return new Entry(name, Kind.FOLDER, 0, 0, 0);
            }
            return new Entry(
                    name,
                    Kind.FILE,
                    AzureEntries.size(reply.header("Content-Length")),
                    AzureEntries.millis(reply.header("Last-Modified")),
                    AzureEntries.version(reply.header("ETag")),
                    address.isFlat() ? AzureEntries.tier(reply.header("x-ms-access-tier")) : Tier.UNKNOWN);
        });
    }
}
