/** The history of one source in a small summary, and the view over the newest summaries of many sources. */
package io.pqax.estate;
