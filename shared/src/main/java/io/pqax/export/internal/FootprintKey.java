package io.pqax.export.internal;

import org.jspecify.annotations.Nullable;

/** The two columns that every exported table starts with. */
public record FootprintKey(String id, @Nullable Long collectedAt) {}
