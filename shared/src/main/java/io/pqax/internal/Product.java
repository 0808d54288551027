package io.pqax.internal;

/** How footprints and {@code pqax --version} name this program. A test holds the version to the build's. */
public final class Product {
    public static final String NAME = "pqax-azure";
    public static final String LIBRARY = "io.pqax:pqax-shared";
    public static final String VERSION = "0.1.0";

    private Product() {}
}
