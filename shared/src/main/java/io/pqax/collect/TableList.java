package io.pqax.collect;

import java.util.List;
import java.util.stream.IntStream;

/** Names a work file of at most {@link #MAX_SIZE} tables. */
public record TableList(String name, int size) {
    public static final int MAX_SIZE = 200;

    public List<TableKey> keys() {
        return IntStream.range(0, size)
                .mapToObj(index -> new TableKey(name, index))
                .toList();
    }
}
