/** Joins what Fabric and the models say to a footprint's tables, and notes what could not be learned. */
package io.pqax.fabric.internal.context;
