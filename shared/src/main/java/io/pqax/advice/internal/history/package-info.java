/** The life of findings from night to night: their ids, their states, and the gains that were measured. */
package io.pqax.advice.internal.history;
