/** How orchestrations call activities, and how an activity reports its result and its cost. */
package io.pqax.functions.steps;
