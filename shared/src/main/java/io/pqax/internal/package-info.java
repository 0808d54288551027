/** Plumbing that every area shares: memory, threads, JSON, settings and the wording of failures. */
package io.pqax.internal;
