/** What is computed from one footprint: the format's measures, and where the stored bytes are and what they cost. */
package io.pqax.measure;
