package io.pqax.fabric.internal.api;

import org.jspecify.annotations.Nullable;

/**
 * A shortcut.
 *
 * @param path within its item, such as {@code Tables/dbo/orders}
 * @param oneLake its target, if that is in OneLake and the identity may see it
 * @param url its target, if that is elsewhere and the identity may see it
 */
public record ListedShortcut(
        String path,
        String targetType,
        @Nullable OneLakePath oneLake,
        @Nullable String url) {}
