package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.daysAgo;
import static io.pqax.table.internal.delta.TestLog.inlineVector;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.removedAt;
import static io.pqax.table.internal.delta.TestLog.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds replay to a model that applies every action in order and keeps them all. */
class ReplayPropertyTest {
    private static final List<String> PATHS = List.of("a", "b", "p=1/c", "p=1/d", "e");

    /** @param vector its cardinality; 0 for none */
    private record Action(boolean isAdd, String path, int vector, int number) {
        /** Every third remove is within the retention. */
        boolean protects() {
            return isAdd || number % 3 == 0;
        }

        String toJson() {
            String members = vector == 0 ? "" : inlineVector(vector);
            String spelling = number % 2 == 0 ? path : "./" + path;
            return isAdd
                    ? add(spelling, members, rows(number))
                    : remove(spelling, members, removedAt(daysAgo(protects() ? 1 : 8)));
        }
    }

    private static List<String> pathsWhere(Collection<Action> state, Predicate<Action> test) {
        return state.stream().filter(test).map(Action::path).distinct().toList();
    }

    @Property(tries = 120, seed = "5")
    void anyHistoryGivesTheStateOfTheModel(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryTable table = new MemoryTable().create().store(PATHS.toArray(String[]::new));
        Map<String, Action> state = new HashMap<>();
        int number = 0;
        for (int version = 1, last = random.nextInt(12); version <= last; version++) {
            List<Action> commit = new ArrayList<>();
            for (int left = random.nextInt(4); left > 0; left--) {
                String path = PATHS.get(random.nextInt(PATHS.size()));
                // As a writer does, remove the live entry of a path before adding another.
                for (Action live : List.copyOf(state.values())) {
                    if (live.isAdd() && live.path().equals(path)) {
                        apply(new Action(false, path, live.vector(), ++number), commit, state);
                    }
                }
                apply(new Action(random.nextInt(3) > 0, path, random.nextInt(3), ++number), commit, state);
            }
            table.commit(version, commit.stream().map(Action::toJson).toArray(String[]::new));
            if (random.nextInt(8) == 0) {
                Stream<String> files = state.values().stream().map(Action::toJson);
                table.checkpoint(
                        version,
                        Stream.concat(Stream.of(PROTOCOL, METADATA), files).toArray(String[]::new));
                table.delete(logFile(random.nextInt(version + 1), "json"));
            }
        }

        Snapshot snapshot = table.snapshot();

        List<String> live = pathsWhere(state.values(), Action::isAdd);
        List<String> kept = pathsWhere(state.values(), Action::protects);
        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.files())
                .extracting(file -> new Action(true, file.path(), (int) file.deletedRowCount(), (int) file.rowCount()))
                .containsExactlyInAnyOrderElementsOf(
                        state.values().stream().filter(Action::isAdd).toList());
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT))
                .isEqualTo(pathsWhere(state.values(), action -> !live.contains(action.path()))
                        .size());
        assertThat(snapshot.reclaimable())
                .extracting(Entry::path)
                .containsExactlyInAnyOrderElementsOf(
                        PATHS.stream().filter(path -> !kept.contains(path)).toList());
    }

    private static void apply(Action action, List<Action> commit, Map<String, Action> state) {
        commit.add(action);
        state.put(action.path() + " " + action.vector(), action);
    }
}
