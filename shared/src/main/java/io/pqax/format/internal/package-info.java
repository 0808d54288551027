/** The format's spelling of times. */
package io.pqax.format.internal;
