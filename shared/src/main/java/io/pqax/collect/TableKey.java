package io.pqax.collect;

/** A table, by its place in a {@link TableList}. */
public record TableKey(String list, int index) {
    public String fileName() {
        return list + "-" + index;
    }
}
