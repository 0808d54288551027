package io.pqax.fabric.server;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import io.pqax.internal.Json;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import io.pqax.storage.TestCertificate;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;

/**
 * Stands in for OneLake and for Fabric's REST API, on two ports that each accept only their own token. The workspaces
 * are the subfolders of a local folder, and a {@link Tenant} says the rest.
 *
 * <p>From outside, on the API's port: {@code GET /_set?name=N&value=V} is {@link #set}, {@code PUT /_tenant} is
 * {@link #hold}, {@code GET /_calls} is {@link #takeCalls}, and {@code GET /_onelake} gives the other port.
 */
public final class FabricServer implements AutoCloseable {
    public static final String API_TOKEN = "fabric-token";

    private final DfsServer files;
    private final RestFront rest = new RestFront();
    private final LoopbackServer oneLake;
    private final LoopbackServer api;
    private final List<String> calls = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private Tenant tenant = new Tenant(Json.object());
    private String storageToken = DfsServer.TOKEN;
    private int throttled;
    private int retryAfter = 1;

    private record Refusal(int status, String code, Pattern calls) {}

    public FabricServer(Path root) throws IOException {
        this(root, TestCertificate.trustedHere());
    }

    private FabricServer(Path root, TestCertificate certificate) throws IOException {
        this.files = new DfsServer(root, certificate);
        this.oneLake = new LoopbackServer(certificate, this::answerAsOneLake);
        this.api = new LoopbackServer(certificate, this::answerAsApi);
    }

    /** {@code ROOT CERTIFICATE_FOLDER} prints the API's origin and serves until its input is closed. */
    public static void main(String[] arguments) throws IOException {
        try (FabricServer server = new FabricServer(Path.of(arguments[0]), TestCertificate.in(Path.of(arguments[1])))) {
            System.out.println(server.api());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** A credential that gives each audience its token. */
    public static TokenCredential credential() {
        return request -> Mono.just(new AccessToken(
                request.getScopes().equals(List.of("https://api.fabric.microsoft.com/.default"))
                        ? API_TOKEN
                        : DfsServer.TOKEN,
                OffsetDateTime.now().plusHours(1)));
    }

    public String oneLake() {
        return oneLake.endpoint();
    }

    public String api() {
        return api.endpoint();
    }

    public synchronized FabricServer hold(String tenantJson) throws IOException {
        tenant = new Tenant(Json.MAPPER.readTree(tenantJson));
        return this;
    }

    /**
     * Changes a setting, or else one of {@link DfsServer#set}:
     *
     * <ul>
     *   <li>{@code refuse}: {@code "403 Code regex"} answers so to the calls, as {@link #takeCalls} words them, in which
     *       the regular expression is found; empty ends all refusals
     *   <li>{@code throttle}: how many of the API's next answers are 429, each with {@code retry_after} seconds
     *   <li>{@code api_page}: entries a page; {@code polls}: polls that find a definition unfinished, or -1 for none
     * </ul>
     */
    public synchronized FabricServer set(String name, Object value) {
        String text = value.toString();
        switch (name) {
            case "refuse" -> refuse(text);
            case "throttle" -> throttled = Integer.parseInt(text);
            case "retry_after" -> retryAfter = Integer.parseInt(text);
            case "api_page" -> rest.page = Integer.parseInt(text);
            case "polls" -> rest.polls = Integer.parseInt(text);
            default -> {
                storageToken = name.equals("token") ? text : storageToken;
                files.set(name, value);
            }
        }
        return this;
    }

    /** The calls since the last time, unescaped, such as {@code api GET /v1/workspaces} or {@code onelake GET /a}. */
    public synchronized List<String> takeCalls() {
        List<String> taken = List.copyOf(calls);
        calls.clear();
        return taken;
    }

    @Override
    public void close() {
        api.close();
        oneLake.close();
        files.close();
    }

    private void refuse(String rule) {
        if (rule.isEmpty()) {
            refusals.clear();
        } else {
            String[] parts = rule.split(" ", 3);
            refusals.add(new Refusal(Integer.parseInt(parts[0]), parts[1], Pattern.compile(parts[2])));
        }
    }

    private synchronized Answer answerAsOneLake(Call call) throws IOException {
        Optional<Answer> refusal = refusal("onelake", call, storageToken, OneLakeFront::error);
        return refusal.isPresent() ? refusal.get() : new OneLakeFront(files).answer(call, tenant);
    }

    private synchronized Answer answerAsApi(Call call) throws IOException {
        if (call.path().startsWith("/_")) {
            return new Answer(200, Json.bytes(control(call)));
        }
        return refusal("api", call, API_TOKEN, RestFront::error)
                .orElseGet(() -> throttled-- > 0
                        ? RestFront.error(429, "RequestBlocked").with("Retry-After", retryAfter)
                        : rest.answer(call, tenant));
    }

    private Object control(Call call) throws IOException {
        switch (call.path()) {
            case "/_calls" -> {
                return takeCalls();
            }
            case "/_tenant" -> hold(new String(call.body(), StandardCharsets.UTF_8));
            case "/_set" -> set(call.query("name"), call.query("value"));
            default -> {}
        }
        return oneLake();
    }

    private Optional<Answer> refusal(String host, Call call, String token, BiFunction<Integer, String, Answer> error) {
        boolean isSignedIn = call.headers().contains("Authorization", "Bearer " + token, false);
        String words = host + " " + call.method() + " " + URLDecoder.decode(call.uri(), StandardCharsets.UTF_8);
        calls.add(isSignedIn ? words : words + " with a wrong token");
        if (!isSignedIn) {
            return Optional.of(error.apply(401, "Unauthorized"));
        }
        return refusals.stream()
                .filter(refusal -> refusal.calls.matcher(words).find())
                .findFirst()
                .map(refusal -> error.apply(refusal.status, refusal.code));
    }
}
