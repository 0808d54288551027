package io.pqax.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.storage.Entry.Kind;
import io.pqax.storage.StorageException.Reason;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The contract on a flat account. It needs Azurite, so conformance/checks/test_storage.py runs it, not Maven. */
final class AzuriteContract extends StoreContract {
    private final Storage storage;
    private final String endpoint;

    private AzuriteContract(Storage storage, String endpoint) {
        this.storage = storage;
        this.endpoint = endpoint;
    }

    /** {@code ENDPOINT SCRATCH_FOLDER}, with a token in {@code PQAX_TOKEN}. Prints the tests that passed. */
    public static void main(String[] arguments) throws Exception {
        Storage storage = new Storage(() -> DfsServer.credential(System.getenv("PQAX_TOKEN")), new Traffic(8));
        for (Class<?> tests : List.of(StoreContract.class, AzuriteContract.class)) {
            for (Method test : tests.getDeclaredMethods()) {
                if (test.isAnnotationPresent(Test.class)) {
                    AzuriteContract contract = new AzuriteContract(storage, arguments[0]);
                    contract.scratch = Files.createDirectory(Path.of(arguments[1], test.getName()));
                    contract.openStore();
                    test.invoke(contract);
                    System.out.println(test.getName());
                }
            }
        }
    }

    @Override
    WritableStore emptyStore() {
        return storage.open(endpoint + "/contract/" + UUID.randomUUID());
    }

    @Test
    void markerBlobsAreFolders() {
        WritableStore marked = storage.open(endpoint + "/marked");

        assertThat(marked.children(""))
                .extracting(Entry::path, Entry::kind)
                .containsExactly(tuple("empty", Kind.FOLDER), tuple("full", Kind.FOLDER), tuple("slash", Kind.FOLDER));
        assertThat(walk(marked, "")).extracting(Entry::path).containsExactly("full/file");
        assertThat(marked.children("empty")).isEmpty();
        assertThat(marked.children("slash")).isEmpty();

        List.of("empty", "full", "slash").forEach(marked::deleteFolder);
        assertThat(marked.children("")).isEmpty();
    }

    @Test
    void containersAreListedAndAnAbsentOneIsMissing() {
        assertThat(storage.containers(endpoint)).containsExactly("contract", "marked");
        assertFails(
                Reason.MISSING,
                "no such container",
                () -> storage.open(endpoint + "/absent").children(""));
    }

    @Test
    void badTokenIsDeniedAndExplained() {
        Store refused = new Storage(() -> DfsServer.credential("secret"), storage.traffic()).open(store.location());

        assertFails(Reason.DENIED, "token was not accepted", () -> refused.children(""));
    }
}
