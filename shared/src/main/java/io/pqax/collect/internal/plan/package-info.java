/** The order of a collection's steps, which the command line and the app both follow. */
package io.pqax.collect.internal.plan;
