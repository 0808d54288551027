package io.pqax.collect.internal.work;

/** Where some bytes lie in a work file that a {@link WorkPacker} wrote. */
public record Place(String file, int offset, int length) {}
