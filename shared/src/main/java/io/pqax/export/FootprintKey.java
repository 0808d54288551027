package io.pqax.export;

import org.jspecify.annotations.Nullable;

/** The two columns that every exported table starts with. */
record FootprintKey(String id, @Nullable Long collectedAt) {}
