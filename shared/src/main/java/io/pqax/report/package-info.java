/** The HTML pages: the report of one source, and the page of an estate or of one team's part of it. */
package io.pqax.report;
