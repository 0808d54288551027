/** Tries in a few reads what a collection would do, and names the cure for each failure. */
package io.pqax.doctor;
