/** Reads, writes, validates and obfuscates footprints, and holds their rows. */
package io.pqax.format;
