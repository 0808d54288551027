package io.pqax.collect.internal.cache;

import org.jspecify.annotations.Nullable;

/** Parts of a table that each have a file of their own. */
record UnpackedParts(SourceCache source, String location) implements CachedParts {
    @Override
    public byte @Nullable [] find(String part) {
        return source.read(fileOf(part));
    }

    @Override
    public void keep(String part, byte[] content) {
        source.write(fileOf(part), content);
    }

    private String fileOf(String part) {
        return source.nameOf(location) + "." + part;
    }
}
