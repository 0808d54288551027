/**
 * The nightly job, written once for the command line and the function app: which targets there are, where their nights
 * are kept, and what is made of each footprint, from its advice to the estate and its digests.
 */
package io.pqax.job;
