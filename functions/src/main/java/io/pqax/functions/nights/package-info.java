/** A night: the runs of several targets, and what follows when they have ended. That is the estate, and catching up. */
package io.pqax.functions.nights;
