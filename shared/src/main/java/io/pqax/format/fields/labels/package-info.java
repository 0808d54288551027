/** The words that some of the format's text fields hold, as enums. */
package io.pqax.format.fields.labels;
