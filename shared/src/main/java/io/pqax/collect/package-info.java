/** Collects the footprint of one source. {@link io.pqax.collect.Collector} is the way in. */
package io.pqax.collect;
