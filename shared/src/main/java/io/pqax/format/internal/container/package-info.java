/** The zip that holds a footprint. */
package io.pqax.format.internal.container;
