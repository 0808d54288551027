package io.pqax.storage;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import io.pqax.storage.LoopbackServer.Delivery;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;

/**
 * Serves a local folder as OneLake or ADLS Gen2 would, each of its subfolders being a container. Its behaviour is
 * changed by {@link #set}, or from outside by {@code GET /_set?name=value}. {@code GET /_counts} is {@link #takeCounts}.
 */
public final class DfsServer implements AutoCloseable {
    public static final String TOKEN = "test-token";

    private static final Pattern NOTHING = Pattern.compile("(?!)");

    static final class Settings {
        volatile long latencyMicros;
        volatile long listEntryMicros;
        volatile int page = 5000;
        volatile boolean emptyPages;
        volatile int rate;
        volatile double faults;
        volatile double stalls;
        volatile Pattern denied = NOTHING;
        volatile Pattern shortcuts = NOTHING;
        volatile boolean entersShortcuts = true;
        volatile Pattern cool = NOTHING;
        volatile Pattern archived = NOTHING;
        volatile Pattern softDeleted = NOTHING;
        volatile boolean paused;
        volatile boolean overwrites;
        volatile String token = TOKEN;
    }

    private final Settings settings = new Settings();
    private final Random random = new Random(1);
    private final Map<String, Long> counts = new TreeMap<>();
    private final DfsFiles files;
    private final LoopbackServer server;
    private long second;
    private int requestsThisSecond;

    /** A server that this JVM's clients trust. */
    public DfsServer(Path root) throws IOException {
        this(root, TestCertificate.trustedHere());
    }

    public DfsServer(Path root, TestCertificate certificate) throws IOException {
        this.files = new DfsFiles(root, settings);
        this.server = new LoopbackServer(certificate, this::answer);
        takeCounts();
    }

    /** {@code ROOT CERTIFICATE_FOLDER [NAME VALUE]...} prints the endpoint and serves until its input is closed. */
    public static void main(String[] arguments) throws IOException {
        try (DfsServer server = new DfsServer(Path.of(arguments[0]), TestCertificate.in(Path.of(arguments[1])))) {
            for (int index = 2; index < arguments.length; index += 2) {
                server.set(arguments[index], arguments[index + 1]);
            }
            System.out.println(server.endpoint());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** A credential that always gives this token. */
    public static TokenCredential credential(String token) {
        return request -> Mono.just(new AccessToken(token, OffsetDateTime.now().plusHours(1)));
    }

    /** {@code https://127.0.0.1:port} */
    public String endpoint() {
        return server.endpoint();
    }

    /**
     * Changes a setting:
     *
     * <ul>
     *   <li>{@code latency}: milliseconds before each answer; {@code list_entry_us}: more for each entry listed
     *   <li>{@code page}: entries a page; {@code empty_pages}: whether an empty one comes before each
     *   <li>{@code rate}: requests a second, past which the answer is 429
     *   <li>{@code faults}: the share of answers that are a 503, a reset or half a body; {@code stalls}: the share that
     *       never come; {@code seed} picks which
     *   <li>{@code deny}, {@code shortcuts}: regular expressions for the paths that get 403 or are shortcuts, or empty
     *   <li>{@code enters_shortcuts}: whether a recursive listing does, which is not known of OneLake
     *   <li>{@code cool}, {@code archived}, {@code soft_deleted}: the same for files, as the Blob API's listing shows them
     *   <li>{@code paused}: whether every answer is that of a paused capacity
     *   <li>{@code overwrites}: whether {@code If-None-Match} is ignored
     *   <li>{@code token}: the one that is accepted; changing it expires the last
     * </ul>
     */
    public DfsServer set(String name, Object value) {
        String text = value.toString();
        switch (name) {
            case "latency" -> settings.latencyMicros = Long.parseLong(text) * 1000;
            case "list_entry_us" -> settings.listEntryMicros = Long.parseLong(text);
            case "page" -> settings.page = Integer.parseInt(text);
            case "empty_pages" -> settings.emptyPages = Boolean.parseBoolean(text);
            case "rate" -> settings.rate = Integer.parseInt(text);
            case "faults" -> settings.faults = Double.parseDouble(text);
            case "stalls" -> settings.stalls = Double.parseDouble(text);
            case "seed" -> random.setSeed(Long.parseLong(text));
            case "deny" -> settings.denied = pattern(text);
            case "shortcuts" -> settings.shortcuts = pattern(text);
            case "enters_shortcuts" -> settings.entersShortcuts = Boolean.parseBoolean(text);
            case "cool" -> settings.cool = pattern(text);
            case "archived" -> settings.archived = pattern(text);
            case "soft_deleted" -> settings.softDeleted = pattern(text);
            case "paused" -> settings.paused = Boolean.parseBoolean(text);
            case "overwrites" -> settings.overwrites = Boolean.parseBoolean(text);
            case "token" -> settings.token = text;
            default -> throw new IllegalArgumentException("No setting is called " + name);
        }
        return this;
    }

    /** The requests, listings, reads, writes, bytes, throttled, faults and peak (in flight) since the last call. */
    public synchronized Map<String, Long> takeCounts() {
        Map<String, Long> taken = new TreeMap<>(counts);
        taken.put("peak", (long) server.takePeakInFlight());
        for (String name : "requests listings reads writes bytes throttled faults".split(" ")) {
            counts.put(name, 0L);
        }
        return taken;
    }

    @Override
    public void close() {
        server.close();
    }

    /** For a stand-in that serves more than storage on a port of its own. */
    public Answer answer(Call call) throws IOException {
        if (call.uri().startsWith("/_set?")) {
            call.queries().forEach((name, values) -> set(name, values.get(0)));
            return new Answer(200, "{}");
        }
        if (call.uri().equals("/_counts")) {
            return new Answer(
                    200,
                    takeCounts().entrySet().stream()
                            .map(count -> '"' + count.getKey() + "\":" + count.getValue())
                            .collect(Collectors.joining(",", "{", "}")));
        }
        boolean isRead = call.method().equals("GET") || call.method().equals("HEAD");
        count("requests", 1);
        count(!isRead ? "writes" : DfsFiles.isListing(call) ? "listings" : "reads", 1);
        Answer answer = damage(serve(call));
        count("bytes", answer.body.length);
        return answer.laterBy(settings.latencyMicros);
    }

    private Answer serve(Call call) throws IOException {
        if (!call.headers().contains("Authorization", "Bearer " + settings.token, false)) {
            return DfsFiles.error(401, "InvalidAuthenticationInfo");
        }
        if (settings.paused) {
            return DfsFiles.error(404, "CapacityNotActive");
        }
        if (isOverRate()) {
            count("throttled", 1);
            return DfsFiles.error(429, "TooManyRequests").with("Retry-After", 1);
        }
        if (settings.denied.matcher(DfsFiles.subject(call)).find()) {
            return DfsFiles.error(403, "AuthorizationPermissionMismatch");
        }
        return files.answer(call);
    }

    /** The request has been carried out by now, so a fault on a write is a lost acknowledgement. */
    private Answer damage(Answer answer) {
        double draw = random.nextDouble();
        if (draw >= settings.faults + settings.stalls) {
            return answer;
        }
        count("faults", 1);
        if (draw >= settings.faults) {
            return answer.delivered(Delivery.SILENCE);
        }
        return switch (random.nextInt(3)) {
            case 0 -> DfsFiles.error(503, "ServerBusy");
            case 1 -> answer.delivered(Delivery.RESET);
            default -> answer.delivered(answer.body.length > 0 ? Delivery.HALF_THEN_CLOSE : Delivery.RESET);
        };
    }

    private static Pattern pattern(String text) {
        return text.isEmpty() ? NOTHING : Pattern.compile(text);
    }

    private synchronized boolean isOverRate() {
        long now = System.nanoTime() / 1_000_000_000;
        requestsThisSecond = now == second ? requestsThisSecond + 1 : 1;
        second = now;
        return settings.rate > 0 && requestsThisSecond > settings.rate;
    }

    private synchronized void count(String name, long amount) {
        counts.merge(name, amount, Long::sum);
    }
}
