package io.pqax.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Stands before a {@link DfsServer}, and gives its listings in another order. Each must fit one of that server's pages. */
public final class ReorderedListings implements LoopbackServer.Handler {
    private static final ObjectMapper JSON = new ObjectMapper();

    public enum Order {
        /** As on a flat account, where {@code a-b/} comes between {@code a} and what it holds. */
        BYTES,
        REVERSED,
        BREADTH_FIRST,
        FOLDERS_LAST,
        SHUFFLED_ENTRIES,
        SHUFFLED_PAGES,
        /** Depth first but for one entry, so that nothing shows it before the last page. */
        ONE_LATE
    }

    private record Setting(Order order, int pageSize, long seed) {}

    private final DfsServer server;
    private final Map<String, List<JsonNode>> continuations = new ConcurrentHashMap<>();
    private volatile Setting setting = new Setting(Order.BYTES, 1, 0);

    public ReorderedListings(DfsServer server) {
        this.server = server;
    }

    public void set(Order order, int pageSize, long seed) {
        setting = new Setting(order, pageSize, seed);
    }

    @Override
    public Answer answer(Call call) throws IOException {
        if (continuations.containsKey(call.query("continuation"))) {
            return page(continuations.get(call.query("continuation")));
        }
        Answer whole = server.answer(call);
        if (whole.status != 200 || !call.query("resource").equals("filesystem")) {
            return whole;
        }
        List<JsonNode> entries = new ArrayList<>();
        JSON.readTree(whole.body).get("paths").forEach(entries::add);
        if (!entries.isEmpty()) {
            reorder(entries, new Random(setting.seed * 0x9E3779B97F4A7C15L));
        }
        return page(entries);
    }

    private void reorder(List<JsonNode> entries, Random random) {
        switch (setting.order) {
            case BYTES -> entries.sort(Comparator.comparing(ReorderedListings::name));
            case REVERSED -> Collections.reverse(entries);
            case BREADTH_FIRST ->
                entries.sort(Comparator.comparing(entry -> name(entry).split("/", -1).length));
            case FOLDERS_LAST -> entries.sort(Comparator.comparing(entry -> entry.has("isDirectory")));
            case SHUFFLED_ENTRIES -> Collections.shuffle(entries, random);
            case SHUFFLED_PAGES -> {
                List<List<JsonNode>> pages = new ArrayList<>();
                for (int from = 0; from < entries.size(); from += setting.pageSize) {
                    pages.add(List.copyOf(entries.subList(from, Math.min(entries.size(), from + setting.pageSize))));
                }
                Collections.shuffle(pages, random);
                entries.clear();
                pages.forEach(entries::addAll);
            }
            case ONE_LATE -> entries.add(entries.remove(random.nextInt(Math.min(entries.size(), setting.pageSize))));
        }
    }

    private Answer page(List<JsonNode> rest) throws IOException {
        int end = Math.min(rest.size(), setting.pageSize);
        Answer answer = new Answer(200, JSON.writeValueAsBytes(Map.of("paths", rest.subList(0, end))));
        if (end == rest.size()) {
            return answer;
        }
        String continuation = UUID.randomUUID().toString();
        continuations.put(continuation, rest.subList(end, rest.size()));
        return answer.with("x-ms-continuation", continuation);
    }

    private static String name(JsonNode entry) {
        return entry.get("name").asText();
    }
}
