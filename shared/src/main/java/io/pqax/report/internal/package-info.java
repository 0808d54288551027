/** Joins a page's data, scripts and styles. The scripts and styles are resources of this package. */
package io.pqax.report.internal;
