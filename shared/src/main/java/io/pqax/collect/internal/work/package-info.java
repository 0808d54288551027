/** The files in which the steps of one collection pass their results to each other. */
package io.pqax.collect.internal.work;
