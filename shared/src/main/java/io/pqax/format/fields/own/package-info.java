/** Declares the {@code pqaz_} tables, which this product adds to a footprint. */
package io.pqax.format.fields.own;
