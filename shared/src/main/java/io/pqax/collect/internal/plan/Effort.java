package io.pqax.collect.internal.plan;

/**
 * When a collection's steps ran, in milliseconds since 1970, and what they asked of the source.
 */
public record Effort(long startedAt, long completedAt, long requests, long bytesRead) {}
