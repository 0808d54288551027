package io.pqax.table.internal.sharing;

import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.internal.http.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a shared table's files through signed URLs that stay in this object. They are fetched at the first read
 * if need be, and again when storage refuses one, which is how an expired URL shows.
 */
final class SignedFiles implements RangeReader {
    private static final int RENEWALS_A_READ = 3;

    /** If a fresh URL is refused too, renewing stops for this long, so that each file does not cost a query. */
    private static final Duration PAUSE = Duration.ofSeconds(30);

    private final SharingApi api;
    private final SharedTable table;
    private Map<String, String> urls = Map.of();
    private String refreshToken = "";
    private int generation;
    private volatile Instant pausedUntil = Instant.MIN;
    private @Nullable StorageException queryFailure;

    private record Link(String url, int generation) {}

    SignedFiles(SharingApi api, SharedTable table) {
        this.api = api;
        this.table = table;
    }

    synchronized void use(TableAnswer answer) {
        urls = answer.files().urls();
        refreshToken = answer.token("refreshToken");
        queryFailure = null;
        generation++;
    }

    @Override
    public byte[] read(String path, long offset, int length) {
        if (length == 0) {
            return new byte[0];
        }
        for (int renewals = 0; ; renewals++) {
            Link link = link(path);
            boolean mayRenew = renewals < RENEWALS_A_READ && mayRenew(link);
            Optional<byte[]> bytes = api.traffic()
                    .send(Request.range(link.url(), "a file of " + table.name(), offset, length), reply -> {
                        if (reply.isSuccess()) {
                            return Optional.of(reply.range(offset, length));
                        }
                        // Amazon and Google say "expired" with a 400.
                        boolean isRefusal = reply.status() == 400 || reply.status() == 401 || reply.status() == 403;
                        if (isRefusal && mayRenew) {
                            return Optional.empty();
                        }
                        if (isRefusal) {
                            pause();
                        }
                        throw reply.failure(
                                isRefusal
                                        ? "A freshly signed URL was refused too. The provider's storage may not allow this network."
                                        : "");
                    });
            if (bytes.isPresent()) {
                return bytes.get();
            }
            renew(link.generation());
        }
    }

    private synchronized Link link(String path) {
        renew(0);
        if (queryFailure != null) {
            throw new StorageException(
                    queryFailure.reason(), "The file's URL could not be renewed. " + queryFailure.getMessage());
        }
        String url = urls.get(path);
        if (url == null) {
            throw new StorageException(
                    Reason.MISSING, "The file has left the shared table since the table was listed.");
        }
        return new Link(url, generation);
    }

    private synchronized boolean mayRenew(Link link) {
        return link.generation() != generation || Instant.now().isAfter(pausedUntil);
    }

    /** Takes no lock: it runs within a request, for which a renewal that holds the lock may be waiting. */
    private void pause() {
        if (Instant.now().isAfter(pausedUntil)) {
            pausedUntil = Instant.now().plus(PAUSE);
        }
    }

    /** Does nothing if another thread has already replaced that generation. */
    private synchronized void renew(int stale) {
        if (generation != stale || queryFailure != null) {
            return;
        }
        try {
            use(api.query(table, refreshToken));
        } catch (StorageException failure) {
            // A refresh token expires too. The newest version still has nearly all of the files.
            queryFailure = refreshToken.isEmpty() ? failure : null;
            refreshToken = "";
            renew(stale);
        }
    }
}
