package io.pqax.storage;

import static io.pqax.storage.StoreContract.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import io.pqax.internal.Workers;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import io.pqax.storage.LoopbackServer.Delivery;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.internal.azure.AzureEntries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;

class RetriesTest {
    private static final Duration LONG = Duration.ofSeconds(30);
    private static final RetryPolicy QUICK = new RetryPolicy(10, Duration.ofMillis(4), LONG, LONG);

    private final List<LoopbackServer> servers = new ArrayList<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final AtomicInteger signIns = new AtomicInteger();
    private TokenCredential credential = request -> Mono.just(new AccessToken(
            "secret" + signIns.incrementAndGet(), OffsetDateTime.now().plusHours(1)));

    @AfterEach
    void stopServers() {
        servers.forEach(LoopbackServer::close);
    }

    private String serve(LoopbackServer.Handler handler) throws IOException {
        servers.add(new LoopbackServer(call -> {
            calls.add(call);
            return handler.answer(call);
        }));
        return servers.get(servers.size() - 1).endpoint();
    }

    private Store open(RetryPolicy policy, String endpoint) {
        return new Storage(() -> credential, new Traffic(16, null, policy)).open(endpoint + "/container");
    }

    /** A store whose server gives these answers in turn, and the last one from then on. */
    private Store answering(RetryPolicy policy, Answer... answers) throws IOException {
        return open(policy, serve(call -> answers[Math.min(calls.size(), answers.length) - 1]));
    }

    private static Answer fine() {
        return new Answer(200, "fine");
    }

    private static int failuresOf(Store store, int count) {
        AtomicInteger failures = new AtomicInteger();
        new Workers(16).forEach(count, index -> {
            try {
                store.read("file" + index);
            } catch (StorageException failure) {
                failures.incrementAndGet();
            }
        });
        return failures.get();
    }

    @Test
    void everyKindOfPassingFaultIsOutlasted() throws IOException {
        Store store = answering(
                new RetryPolicy(15, Duration.ofMillis(4), Duration.ofMillis(400), LONG),
                new Answer(500, ""),
                new Answer(502, ""),
                new Answer(503, ""),
                new Answer(504, ""),
                new Answer(408, ""),
                fine().delivered(Delivery.RESET),
                fine().delivered(Delivery.HALF_THEN_CLOSE),
                fine().delivered(Delivery.SILENCE),
                fine().delivered(Delivery.HALF_THEN_SILENCE),
                fine());

        assertThat(store.read("file")).asString().isEqualTo("fine");
        assertThat(calls).hasSizeGreaterThanOrEqualTo(10);
    }

    @Test
    void lastingFaultUsesUpTheTriesAndIsNamed() throws IOException {
        Store store = answering(QUICK, DfsFiles.error(503, "ServerBusy"));

        assertFails(Reason.UNAVAILABLE, "503 ServerBusy", () -> store.read("secret"));
        assertThat(calls).hasSize(10);
    }

    @Test
    void throttlingUsesNoTries() throws IOException {
        List<Answer> answers = new ArrayList<>(Collections.nCopies(25, new Answer(429, "")));
        answers.add(fine());

        assertThat(answering(QUICK, answers.toArray(Answer[]::new)).read("file"))
                .hasSize(4);
    }

    @Test
    void retryAfterBeyondTheDeadlineEndsTheRequestWithNoSecondTry() throws IOException {
        Store store = answering(
                QUICK,
                new Answer(429, "").with("Retry-After", 3600),
                new Answer(503, "").with("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"));

        assertFails(Reason.UNAVAILABLE, "throttled", () -> store.read("file"));
        assertFails(Reason.UNAVAILABLE, "503", () -> store.read("file"));
        assertThat(calls).hasSize(2);
    }

    @Test
    void thousandsOfReadsFromADeadHostTakeFewRequests() throws IOException {
        Store store = answering(new RetryPolicy(4, LONG, LONG, LONG), new Answer(503, ""));

        assertThat(failuresOf(store, 5000)).isEqualTo(5000);
        assertThat(calls).hasSizeLessThanOrEqualTo(16 * 4 + 3);
        assertFails(Reason.UNAVAILABLE, "seems to be down", () -> store.read("file"));
    }

    @Test
    void oneFileThatAlwaysFailsCostsNoOther() throws IOException {
        Store store = open(QUICK, serve(call -> call.path().endsWith("bad") ? new Answer(500, "") : fine()));

        assertFails(Reason.UNAVAILABLE, "500", () -> store.read("bad"));
        assertThat(failuresOf(store, 100)).isZero();
    }

    @Test
    void hostThatComesBackIsUsedAgain() throws IOException, InterruptedException {
        Store store = open(QUICK, serve(call -> calls.size() <= 13 ? new Answer(503, "") : fine()));
        assertFails(Reason.UNAVAILABLE, "try 10", () -> store.read("file"));
        assertFails(Reason.UNAVAILABLE, "try 3", () -> store.read("file"));

        Thread.sleep(QUICK.longestWait().toMillis() * 2);

        assertThat(failuresOf(store, 50)).isZero();
    }

    @Test
    void expiredTokenIsRenewedOnceForAllThreads() throws IOException {
        Store store = open(
                QUICK,
                serve(call -> call.headers().get("Authorization").endsWith("secret1") && calls.size() > 20
                        ? new Answer(401, "")
                        : fine()));

        assertThat(failuresOf(store, 200)).isZero();
        assertThat(signIns).hasValue(2);
    }

    @Test
    void tokenThatIsNeverAcceptedIsNotRenewedForEachRequest() throws IOException {
        Store store = answering(QUICK, new Answer(401, ""));

        assertThat(failuresOf(store, 50)).isEqualTo(50);
        assertFails(Reason.DENIED, "https://storage.azure.com", () -> store.read("file"));
        assertThat(signIns).hasValue(2);
    }

    @Test
    void failedSignInIsTriedOnceAndSendsNothing() throws IOException {
        credential = request -> Mono.error(new IllegalStateException("Run az login, try " + signIns.incrementAndGet()));
        Store store = answering(QUICK, fine());

        assertThat(failuresOf(store, 50)).isEqualTo(50);
        assertFails(Reason.DENIED, "Run az login, try 1", () -> store.read("file"));
        assertThat(calls).isEmpty();
    }

    @Test
    void redirectIsNotFollowed() throws IOException {
        String elsewhere = serve(call -> fine());
        Store store = answering(QUICK, new Answer(307, "").with("Location", elsewhere + "/secret"));

        assertFails(Reason.FAILED, "Redirects are not followed", () -> store.read("file"));
        assertThat(calls).hasSize(1);
    }

    @Test
    void wholeFileInAnswerToARangeIsRefused() throws IOException {
        Store store = answering(QUICK, new Answer(200, new byte[100_000]), fine());

        assertFails(Reason.FAILED, "longer than the 4 bytes", () -> store.read("file", 8, 4));
        assertFails(Reason.FAILED, "did not send the range", () -> store.read("file", 8, 4));
        assertThat(calls.get(0).headers().get("Range")).isEqualTo("bytes=8-11");
    }

    @Test
    void listingThatIsCutOrNoListingIsAskedAgainAndNeverTakenForEmpty() throws IOException {
        String entry = "{\"name\":\"T/a\",\"contentLength\":3,\"lastModified\":\"Thu, 01 Jan 1970 00:00:02 GMT\"}";
        Store store = answering(
                QUICK,
                new Answer(200, "{\"paths\":[" + entry),
                new Answer(200, ""),
                new Answer(200, "<html>"),
                new Answer(200, "{\"paths\":[" + entry + "]}"));

        assertThat(store.children("t"))
                .containsExactly(new Entry("a", Entry.Kind.FILE, 3, 2000, AzureEntries.version(null)));
    }

    @Test
    void listingThatNeverEndsIsRefused() throws IOException {
        Store store = answering(QUICK, new Answer(200, "{\"paths\":[]}").with("x-ms-continuation", "again"));

        assertFails(Reason.FAILED, "circles", () -> store.children(""));
    }

    @Test
    void mixOfNameAndIdIsExplainedWithoutTheServersText() throws IOException {
        String body = "{\"error\":{\"code\":\"FriendlyNameSupportDisabled\",\"message\":\"secret\"}}";
        Store store = answering(QUICK, new Answer(400, body));

        assertFails(Reason.FAILED, "both by name or both by id", () -> store.children(""));
    }

    @Test
    void certificateThatIsUntrustedOrForAnotherNameGetsNoToken(@TempDir Path folder) throws IOException {
        String otherName = serve(call -> fine()).replace("127.0.0.1", "localhost");
        servers.add(new LoopbackServer(TestCertificate.in(folder), call -> fine()));

        assertFails(
                Reason.FAILED,
                "certificate of localhost",
                () -> open(QUICK, otherName).read("file"));
        assertFails(
                Reason.FAILED,
                "certificate of 127.0.0.1",
                () -> open(QUICK, servers.get(1).endpoint()).read("file"));
        assertThat(calls).isEmpty();
    }

    @Test
    void connectionsAreReused() throws IOException {
        assertThat(failuresOf(answering(QUICK, fine()), 500)).isZero();
        assertThat(servers.get(0).connections()).isLessThan(64);
    }
}
